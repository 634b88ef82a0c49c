package io.kicker.bench.shared;

import java.util.List;

/** Foresees how long the turns that remain will take, and which rounds fit into the time allowed. */
final class RunSchedule {
    /** Every row gets so many rounds, however late the run is. */
    static final int FEWEST_ROUNDS = 3;

    /** After this much of the plan, the measured pace weighs as much as the expected one. */
    private static final double SETTLING_SECONDS = 20;

    private final List<SuiteRun.Turn> turns;
    private final double allowedSeconds;
    private double expected = SETTLING_SECONDS;
    private double taken = SETTLING_SECONDS;

    RunSchedule(List<SuiteRun.Turn> turns, double allowedSeconds) {
        this.turns = turns;
        this.allowedSeconds = allowedSeconds;
    }

    void took(SuiteRun.Turn turn, double seconds) {
        expected += turn.expectedSeconds();
        taken += seconds;
    }

    /** Whether the round that starts with this turn leaves time for the later suites to have as many. */
    boolean hasTimeFor(SuiteRun.Turn first, double elapsed) {
        return first.round() <= FEWEST_ROUNDS || elapsed + secondsFrom(first, first.round()) <= allowedSeconds;
    }

    double secondsLeft(SuiteRun.Turn next, double elapsed) {
        double whole = secondsFrom(next, Integer.MAX_VALUE);
        return Math.max(secondsFrom(next, FEWEST_ROUNDS), Math.min(whole, allowedSeconds - elapsed));
    }

    private double secondsFrom(SuiteRun.Turn next, int lastRound) {
        double planned = turns.subList(turns.indexOf(next), turns.size()).stream()
                .filter(turn -> turn.round() <= lastRound && turn.entry().isOpen())
                .mapToDouble(SuiteRun.Turn::expectedSeconds)
                .sum();
        return planned * taken / expected;
    }
}
