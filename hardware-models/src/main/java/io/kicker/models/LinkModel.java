package io.kicker.models;

import java.util.List;

/**
 * A model of a link, found by {@link java.util.ServiceLoader}. It holds no state, and takes time and randomness only
 * from the {@link Simulation} that it is given, so the same code runs in virtual time and under live traffic.
 */
public interface LinkModel {
    /** What users call it, such as {@code fnp}. */
    String name();

    /** One line for {@code kicker model list}. */
    String summary();

    /** The numbers that {@code kicker model fit} calibrates. Their defaults are its first guesses. */
    List<Parameter> constants();

    /** What users choose about a link, such as its speed. */
    default List<Parameter> settings() {
        return List.of();
    }

    /** Builds one link from the values of the constants and the settings. */
    Link open(Simulation simulation, Values values);

    /** Experiments of its own. Every model also has {@code traffic}, which sends requests and replies over its link. */
    default List<Scenario> scenarios() {
        return List.of();
    }
}
