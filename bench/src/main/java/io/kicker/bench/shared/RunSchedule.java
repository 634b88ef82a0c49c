package io.kicker.bench.shared;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Foresees how long the planned turns will take, and shares out the time that they leave among the suites. */
final class RunSchedule {
    /** After this much of the plan, the measured pace weighs as much as the expected one. */
    private static final double SETTLING_SECONDS = 300;

    /** About how many further rounds a row takes, for the time left. */
    private static final int USUAL_FURTHER_ROUNDS = 3;

    private final Deque<Share> waiting = new ArrayDeque<>();
    private final double allowedSeconds;
    private double plannedSeconds;
    private double expected = SETTLING_SECONDS;
    private double taken = SETTLING_SECONDS;

    /**
     * What is expected of one suite.
     *
     * @param plannedSeconds for the turns that it takes however late the run is
     * @param roundSeconds for one further round of all its rows, times its weight
     */
    record Share(double plannedSeconds, double roundSeconds) {}

    RunSchedule(List<Share> suites, double allowedSeconds) {
        waiting.addAll(suites);
        this.allowedSeconds = allowedSeconds;
        plannedSeconds = suites.stream().mapToDouble(Share::plannedSeconds).sum();
    }

    /** Notes that a planned turn is over. */
    void passed(double expectedSeconds) {
        plannedSeconds = Math.max(0, plannedSeconds - expectedSeconds);
    }

    /** Corrects the pace by a turn that has been timed. */
    void took(double expectedSeconds, double seconds) {
        expected += expectedSeconds;
        taken += seconds;
    }

    /**
     * Until when the current suite may take further turns, now that its planned ones are over. It gets the part of the
     * spare time that its round is of the remaining suites' rounds. What it does not use goes to those.
     */
    double deadline(double elapsed) {
        double own = waiting.element().roundSeconds();
        plannedSeconds =
                waiting.stream().skip(1).mapToDouble(Share::plannedSeconds).sum();
        return own == 0 ? elapsed : elapsed + spareSeconds(elapsed) * own / roundSeconds();
    }

    void endSuite() {
        waiting.remove();
        plannedSeconds = waiting.stream().mapToDouble(Share::plannedSeconds).sum();
    }

    double secondsLeft(double elapsed) {
        return pace() * plannedSeconds + Math.min(spareSeconds(elapsed), USUAL_FURTHER_ROUNDS * roundSeconds());
    }

    private double spareSeconds(double elapsed) {
        return Math.max(0, allowedSeconds - elapsed - pace() * plannedSeconds);
    }

    private double roundSeconds() {
        return waiting.stream().mapToDouble(Share::roundSeconds).sum();
    }

    private double pace() {
        return taken / expected;
    }
}
