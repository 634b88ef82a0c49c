package io.kicker.ioc.internal.control.autosave.format;

import io.kicker.limit.Limit;

/** The limits of request and save files. A save file that could not be read again is not written. */
public final class AutosaveLimits {
    static final Limit BYTES = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_BYTES", 256 << 20, 1 << 30);
    static final Limit PVS = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_PVS", 1_000_000);
    static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_DEPTH", 50, 500);

    /** A few small files that each include the next twice would otherwise take for ever. */
    static final Limit FILES = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_INCLUDES", 100_000);

    public static final Limit COPIES = Limit.of("EPICS_KICKER_MAX_AUTOSAVE_COPIES", 10);

    private AutosaveLimits() {}

    static boolean allow(long bytes, int pvs) {
        return bytes <= BYTES.value() && pvs <= PVS.value();
    }

    static String tooLarge() {
        return "a set has at most " + BYTES.describe("bytes") + " and " + PVS.describe("PVs");
    }
}
