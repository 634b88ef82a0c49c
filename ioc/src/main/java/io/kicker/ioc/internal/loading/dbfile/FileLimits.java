package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.limit.Limit;

/** The limits that databases share with scripts and JSON files. */
public final class FileLimits {
    public static final Limit INCLUDE_DEPTH = Limit.of("EPICS_KICKER_MAX_INCLUDE_DEPTH", 50, 200);

    /** A few small files that each include the next twice would otherwise take for ever. */
    public static final Limit INCLUDES = Limit.of("EPICS_KICKER_MAX_INCLUDES", 100_000);

    public static final Limit JSON_LENGTH = Limit.of("EPICS_KICKER_MAX_JSON_CHARACTERS", 64 << 20, 1 << 29);

    private FileLimits() {}
}
