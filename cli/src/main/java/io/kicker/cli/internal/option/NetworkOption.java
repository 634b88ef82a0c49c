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
        LOCAL
    }

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec command;

    @Option(
            names = "--network",
            paramLabel = "site|local",
            description = "site: follow the EPICS_* variables. local: keep all traffic on loopback.")
    private @Nullable Reach chosen;

    /** The network that the user chose, or else the command's default. */
    public Network or(Reach otherwise) {
        Map<String, String> environment = Invocation.of(command).environment();
        return (chosen == null ? otherwise : chosen) == Reach.LOCAL
                ? Network.local(environment)
                : Network.site(environment);
    }
}
