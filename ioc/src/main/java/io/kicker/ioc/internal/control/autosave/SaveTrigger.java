package io.kicker.ioc.internal.control.autosave;

import java.time.Duration;

/** When a set is saved, besides on request. */
public sealed interface SaveTrigger {
    /** Its bits in the status PV {@code SR_n_State}. */
    default int method() {
        return this instanceof Period ? 1 : this instanceof Update ? 2 : this instanceof Change ? 12 : 16;
    }

    /** When a value has changed, as often as {@link WriteRate} allows, and at shutdown. */
    record Change(Duration period) implements SaveTrigger {}

    /** At a fixed rate if a value has changed, and at shutdown. */
    record Period(Duration length) implements SaveTrigger {}

    /** Whenever a PV posts an update. */
    record Update(String pv) implements SaveTrigger {}

    /** Only on request. */
    record Manual() implements SaveTrigger {}
}
