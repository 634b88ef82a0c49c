package io.kicker.channel;

/** How a caller reaches a channel. */
public enum Protocol {
    CA,
    PVA,
    /** From inside the process. Channels take the shape that they have over pvAccess. */
    LOCAL
}
