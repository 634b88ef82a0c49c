package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;

/** Counts the files that one database includes, or one script loads, against their limits. */
public final class Inclusions {
    private static final Limit INCLUDE_DEPTH = Limit.of("EPICS_KICKER_MAX_INCLUDE_DEPTH", 50, 200);
    /** A few small files that each include the next twice would otherwise take for ever. */
    private static final Limit INCLUDES = Limit.of("EPICS_KICKER_MAX_INCLUDES", 100_000);

    private final String what;
    private int count;
    private boolean tooDeep;

    /** @param what their name in an error, such as {@code scripts} */
    public Inclusions(String what) {
        this.what = what;
    }

    /**
     * Allows one more, inside the given number of others. Once the nesting has been too deep, all the rest are
     * refused: where errors do not stop a load, a file that loads itself twice would try every branch.
     *
     * @throws IllegalArgumentException if a limit is passed
     */
    public void admit(int depth, Settings settings) {
        tooDeep |= depth >= settings.get(INCLUDE_DEPTH);
        if (tooDeep) {
            throw new IllegalArgumentException(
                    what + " are nested more than " + settings.describe(INCLUDE_DEPTH, "deep"));
        }
        settings.check(INCLUDES, count + 1L, "there are more than", what);
        count++;
    }
}
