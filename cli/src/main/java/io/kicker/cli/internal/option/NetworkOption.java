package io.kicker.cli.internal.option;

import io.kicker.network.Network;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --network} option. */
public final class NetworkOption {
    /** How far traffic may go. */
    public enum Reach {
        SITE,
        LOCAL,
        SIMULATION
    }

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec command;

    @Option(
            names = "--network",
            paramLabel = "site|local|simulation",
            description = "site: follow the EPICS_* variables. local: keep all traffic on loopback."
                    + " simulation: loopback, at the ports of --simulate.")
    private @Nullable Reach chosen;

    /** The network that the user chose, or else the command's default. */
    public Network or(Reach otherwise) {
        return or(otherwise, Invocation.of(command).environment());
    }

    public Network or(Reach otherwise, Map<String, String> environment) {
        return switch (chosen == null ? otherwise : chosen) {
            case SITE -> Network.site(environment);
            case LOCAL -> Network.local(environment);
            case SIMULATION -> Network.simulation(environment);
        };
    }
}
