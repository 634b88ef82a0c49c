package io.kicker.cli.internal.log;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Lets through the first few messages of each kind in a minute, and counts the rest. A flood of one kind therefore
 * hides no other.
 */
final class Throttle {
    static final int PER_MINUTE = 10;

    /** Any further kinds in one minute share one allowance. */
    static final int MOST_KINDS = 100;

    private static final String OTHERS = "";

    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final Consumer<Runnable> inAMinute;
    private final Consumer<String> report;

    private static final class Tally {
        long count;
        String last = "";
    }

    /**
     * Starts with no message counted.
     *
     * @param inAMinute runs a task a minute later
     * @param report prints the count of what was dropped
     */
    Throttle(Consumer<Runnable> inAMinute, Consumer<String> report) {
        this.inAMinute = inAMinute;
        this.report = report;
    }

    /** Whether to print a message. Its kind is its text without the arguments. */
    synchronized boolean admits(String kind, String message) {
        if (tallies.isEmpty()) {
            inAMinute.accept(this::reportDropped);
        }
        String key = tallies.size() < MOST_KINDS || tallies.containsKey(kind) ? kind : OTHERS;
        Tally tally = tallies.computeIfAbsent(key, unseen -> new Tally());
        tally.last = message;
        return ++tally.count <= PER_MINUTE;
    }

    /** Reports what was dropped, and renews the allowances. */
    synchronized void reportDropped() {
        for (Tally tally : tallies.values()) {
            if (tally.count > PER_MINUTE) {
                report.accept("Left out " + (tally.count - PER_MINUTE) + " more like this: " + tally.last);
            }
        }
        tallies.clear();
    }
}
