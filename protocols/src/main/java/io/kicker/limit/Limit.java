package io.kicker.limit;

/**
 * Declares the most that is accepted of something: its variable, its default and its ceiling. The value is in the
 * {@link Settings} of each IOC or client. Declare a limit as a constant beside the code that enforces it.
 *
 * <pre>{@code
 * private static final Limit REPLY = Limit.of("EPICS_KICKER_MAX_REPLY_BYTES", 1 << 20);
 *
 * settings.check(REPLY, reply.length, "the reply has more than", "bytes");
 * }</pre>
 *
 * @param standard the default
 * @param ceiling above which the code that it guards is not safe, as with the depth of a recursion
 */
public record Limit(String variable, long standard, long ceiling) {
    /** How the name of every limit's variable starts. */
    public static final String PREFIX = "EPICS_KICKER_MAX_";

    /** The longest array that every JVM can make. */
    public static final int LONGEST_ARRAY = Integer.MAX_VALUE - 64;

    public Limit {
        if (!variable.startsWith(PREFIX) || standard > ceiling) {
            throw new IllegalArgumentException(variable + " must start with " + PREFIX + " and be within its ceiling");
        }
    }

    /** A limit that may be raised as far as an {@code int} goes. */
    public static Limit of(String variable, int standard) {
        return of(variable, standard, LONGEST_ARRAY);
    }

    public static Limit of(String variable, long standard, long ceiling) {
        return new Limit(variable, standard, ceiling);
    }

    /** A limit whose default is the size of the heap, divided by a number. */
    public static Limit ofHeap(String variable, int divisor, long ceiling) {
        return new Limit(variable, Math.min(ceiling, Runtime.getRuntime().maxMemory() / divisor), ceiling);
    }
}
