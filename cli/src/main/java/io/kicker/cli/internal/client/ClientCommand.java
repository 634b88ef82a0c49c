package io.kicker.cli.internal.client;

import io.kicker.channel.Failure;
import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.cli.internal.option.NetworkOption;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.network.Network;
import io.kicker.pvdata.PvJson;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the client's commands share: the network, the time-out and the choice of JSON. */
public abstract class ClientCommand extends KickerCommand {
    static final String PV_HELP = "A name; ca:// or pva:// before it picks the protocol.";
    static final double USUAL_SECONDS = 5;
    private static final double MOST_SECONDS = 1e9;

    @Option(
            names = {"-w", "--wait"},
            paramLabel = "SECONDS",
            description = "The time-out; 5 unless stated.")
    @Nullable
    Double seconds;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Mixin
    NetworkOption reach = new NetworkOption();

    protected abstract int run(Client client) throws InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        try (Client client =
                Client.builder(network()).timeout(timeout(USUAL_SECONDS)).build()) {
            return run(client);
        }
    }

    final Network network() {
        return reach.or(NetworkOption.Reach.SITE);
    }

    protected final boolean isJson() {
        return json;
    }

    protected final Duration timeout(double otherwise) {
        double chosen = seconds == null ? otherwise : seconds;
        if (!(chosen > 0)) {
            throw wrongUsage("-w takes a positive number of seconds, not " + chosen);
        }
        return Duration.ofNanos((long) Math.ceil(Math.min(chosen, MOST_SECONDS) * 1e9));
    }

    /** Prints a failure as JSON, if JSON is asked for, and returns it. */
    final ClientException printIfJson(ClientException failure) {
        if (json) {
            printJson(new JsonFailure(failure));
        }
        return failure;
    }

    /** Prints a report as JSON, if that is asked for, or else as text. */
    protected final void show(Supplier<Object> report, Supplier<String> text) {
        print(json ? PvJson.write(report.get()) : text.get());
    }

    final void reportFailure(ClientException failure) {
        warn(TerminalText.escape(String.valueOf(failure.getMessage())));
    }

    /** Shows each PV's outcome, or all of them as one JSON array. A PV that fails does not keep the others from showing. */
    final <P, T> int showEach(List<P> pvs, Function<P, T> outcome, Consumer<T> show, Function<T, Object> report) {
        var reports = new ArrayList<Object>();
        int status = DONE;
        for (P pv : pvs) {
            try {
                if (json) {
                    reports.add(report.apply(outcome.apply(pv)));
                } else {
                    show.accept(outcome.apply(pv));
                }
            } catch (ClientException | CompletionException e) {
                if (!(Failure.cause(e) instanceof ClientException failure)) {
                    throw e;
                }
                reportFailure(failure);
                reports.add(new JsonFailure(failure));
                status = FAILED;
            }
        }
        if (json) {
            printJson(reports);
        }
        return status;
    }
}
