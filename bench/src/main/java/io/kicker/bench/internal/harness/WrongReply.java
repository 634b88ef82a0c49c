package io.kicker.bench.internal.harness;

/** A server answered with something other than the right value. */
public final class WrongReply extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WrongReply(String message) {
        super("wrong reply: " + message);
    }

    public static void check(String pv, double got, double expected) {
        if (got != expected) {
            throw new WrongReply(pv + " gave " + got + ", not " + expected);
        }
    }
}
