package io.kicker.cli.internal.client;

import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Listener;
import io.kicker.client.Options;
import io.kicker.client.Result;
import io.kicker.client.Value;
import io.kicker.pvdata.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kicker monitor}. */
@Command(
        name = "monitor",
        description = "Print PVs whenever they change, until Ctrl-C. It carries on when an IOC restarts.",
        footer = {"", "Example:", "  kicker monitor --count 10 SR:DCCT:Current"})
public final class MonitorCommand extends ValueCommand {
    /** The letters of camonitor's -m, in the order of the {@link Events} bits. */
    private static final String EVENT_LETTERS = "vlap";

    @Parameters(arity = "1..*", paramLabel = "PV", description = PV_HELP)
    List<String> names = new ArrayList<>();

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Stop after N values, or when a PV fails or is not found in time.")
    @Nullable
    Long count;

    @Option(
            names = {"-m", "--events"},
            paramLabel = "LETTERS",
            description = "v: value, l: archive, a: alarm, p: property; va unless stated.")
    @Nullable
    String events;

    private final CompletableFuture<Integer> ended = new CompletableFuture<>();
    private long printed;

    @Override
    protected int run(Client client) {
        if (count != null && count < 1) {
            throw wrongUsage("--count takes a number from 1 up, not " + count);
        }
        Options options = events == null ? readOptions() : readOptions().withEvents(mask(events));
        int width = names.stream().mapToInt(String::length).max().orElse(0);
        Batch batch = client.batch(names);
        batch.monitor(options, index -> new Printer(names.get(index), width));
        var unused = batch.connectAsync(Options.DEFAULT).thenAccept(this::reportMissing);
        return ended.join();
    }

    private int mask(String letters) {
        if (!letters.matches("[" + EVENT_LETTERS + "]+")) {
            throw wrongUsage("-m takes some of the letters v, l, a and p, not '" + letters + "'");
        }
        return letters.chars().map(letter -> 1 << EVENT_LETTERS.indexOf(letter)).reduce(0, (one, other) -> one | other);
    }

    private synchronized void reportMissing(List<Result> results) {
        List<ClientException> failures =
                results.stream().flatMap(result -> result.failure().stream()).toList();
        if (!failures.isEmpty()) {
            fail(failures);
        }
    }

    private synchronized void fail(List<ClientException> failures) {
        if (ended.isDone()) {
            return;
        }
        for (ClientException failure : failures) {
            reportFailure(failure);
            printIfJson(failure);
        }
        if (count != null) {
            ended.complete(FAILED);
        }
    }

    private synchronized void emit(Supplier<Object> report, Supplier<String> text, int values) {
        if (!ended.isDone()) {
            show(report, text);
            printed += values;
            // A closed pipe, as after "| head", ends the command.
            if (out().checkError() || (count != null && printed >= count)) {
                ended.complete(DONE);
            }
        }
    }

    private Object withOverrun(Value value) {
        Map<String, Object> report = report(value);
        report.put("overrun", value.isOverrun());
        return report;
    }

    private final class Printer implements Listener {
        private final String name;
        private final int width;

        Printer(String name, int width) {
            this.name = name;
            this.width = width;
        }

        @Override
        public void update(Value value) {
            emit(() -> withOverrun(value), () -> text(value, width, true), 1);
        }

        @Override
        public void disconnected() {
            record Report(String name, boolean disconnected) {}
            String line = (terse ? "" : TerminalText.escape(name) + " ") + "*** disconnected";
            emit(() -> new Report(name, true), () -> line, 0);
        }

        @Override
        public void failed(ClientException failure) {
            fail(List.of(failure));
        }
    }
}
