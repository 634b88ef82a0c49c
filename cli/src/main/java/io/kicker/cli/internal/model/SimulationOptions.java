package io.kicker.cli.internal.model;

import io.kicker.models.shared.Profile;
import picocli.CommandLine.Option;

/** The options of the commands that simulate. */
final class SimulationOptions {
    @Option(names = "--seed", paramLabel = "N", description = "The seed of the random numbers (default: 1).")
    long seed = Profile.DEFAULT_SEED;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;
}
