package io.kicker.pvdata.shared;

import io.kicker.limit.Limit;

/** The limits that hold for pvData in more than one of its notations. */
public final class PvDataLimits {
    /** Of types and values on the wire, and so of the paths in a pvRequest. */
    public static final Limit TYPE_DEPTH = Limit.of("EPICS_KICKER_MAX_TYPE_DEPTH", 64, 250);

    /** The characters of a pvRequest, and of its fields' paths when each is written out in full. */
    public static final Limit REQUEST_LENGTH = Limit.of("EPICS_KICKER_MAX_PVREQUEST_CHARACTERS", 1 << 20);

    public static final Limit JSON_DEPTH = Limit.of("EPICS_KICKER_MAX_JSON_DEPTH", 200, 500);

    private PvDataLimits() {}
}
