package io.kicker.cli.internal.gather;

import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Listener;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import io.kicker.client.Value;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker gather monitor}. */
@Command(
        name = "monitor",
        description = "Print a gather whenever its members change, until Ctrl-C.",
        footer = {"", "Example:", "  kicker gather monitor orbit --rate 1 --json"})
final class GatherMonitorCommand extends GatherClientCommand {
    @Parameters(paramLabel = "NAME")
    String name = "";

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            description = "The most updates a second; the gather's own unless stated.")
    @Nullable
    Double rate;

    @Option(names = "--count", paramLabel = "N", description = "Stop after N updates.")
    long count = Long.MAX_VALUE;

    @Override
    protected int run(Client client) {
        if (count < 1) {
            throw wrongUsage("--count takes a number from 1 up, not " + count);
        }
        Pv gather = client.pv(overPva(name));
        gather.connect();
        var printer = new Printer();
        gather.monitor(
                rate == null ? Options.DEFAULT : Options.DEFAULT.withRequest("record[rate=" + rate + "]"), printer);
        return printer.ended.join();
    }

    private final class Printer implements Listener {
        private final CompletableFuture<Integer> ended = new CompletableFuture<>();
        private long printed;

        @Override
        public void update(Value value) {
            if (ended.isDone()) {
                return;
            }
            try {
                String gap = printed++ == 0 || isJson() ? "" : "\n";
                out().print(gap + format(name, requireGather(name, value.structure()), false));
                if (out().checkError() || printed >= count) {
                    ended.complete(DONE);
                }
            } catch (IllegalArgumentException e) {
                ended.completeExceptionally(e);
            }
        }

        @Override
        public void disconnected() {
            warn(name + " is disconnected");
        }

        @Override
        public void failed(ClientException failure) {
            ended.completeExceptionally(failure);
        }
    }
}
