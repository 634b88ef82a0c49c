package io.kicker.ioc.internal.loading.dbfile;

/** Counts the files that one database includes, or one script loads, against their limits. */
public final class Inclusions {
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
    public void admit(int depth) {
        tooDeep |= depth >= FileLimits.INCLUDE_DEPTH.value();
        if (tooDeep) {
            throw new IllegalArgumentException(
                    what + " are nested more than " + FileLimits.INCLUDE_DEPTH.describe("deep"));
        }
        if (count == FileLimits.INCLUDES.value()) {
            throw new IllegalArgumentException("there are more than " + FileLimits.INCLUDES.describe(what));
        }
        count++;
    }
}
