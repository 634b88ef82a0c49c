package io.kicker.cli.internal.gather;

import io.kicker.cli.internal.client.ClientCommand;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.ioc.file.TextFile;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.SnapshotRow;
import io.kicker.services.gather.shared.SnapshotWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the gather commands share. */
abstract class GatherClientCommand extends ClientCommand {
    private static final int LARGEST_FILE = 256 << 20;

    /** The service bounds its own waits, and a long list takes it a while, so unless -w is given it gets its time. */
    private static final double TIMEOUT_SECONDS = 120;

    static String overPva(String name) {
        return name.startsWith("pva://") ? name : "pva://" + name;
    }

    final Options withLongTimeout() {
        return Options.DEFAULT.withTimeout(timeout(TIMEOUT_SECONDS));
    }

    final Structure call(Client client, String service, Map<String, ?> arguments) {
        try (var channel = client.pv(overPva(service))) {
            channel.connect();
            return channel.callAsync(arguments, withLongTimeout()).join();
        }
    }

    final Structure read(Client client, String name, Options options) {
        try (var gather = client.pv(overPva(name))) {
            gather.connect();
            return requireGather(name, gather.get(options).structure());
        }
    }

    static Structure requireGather(String name, Structure value) {
        if (!NormativeTypes.is(value.type(), "NTScalarMultiChannel")
                && !NormativeTypes.is(value.type(), "NTMultiChannel")) {
            throw new IllegalArgumentException(name + " is not a gather; try 'kicker get'");
        }
        return value;
    }

    final String format(String name, Structure gather, boolean csv) {
        if (csv && isJson()) {
            throw wrongUsage("give --json or --csv, not both");
        }
        List<SnapshotRow> rows = SnapshotRow.allOf(gather);
        if (!isJson()) {
            return csv ? SnapshotWriter.csv(rows) : SnapshotWriter.table(rows);
        }
        var whole = new LinkedHashMap<>(gather.toMap());
        whole.keySet().retainAll(List.of("display", "timeSpread"));
        return SnapshotWriter.json(name, whole, rows);
    }

    /** Parses a file, or standard input for {@code -}, and puts its name before a fault. */
    final <T> T parse(String file, Function<String, T> parser) {
        String name = file.equals("-") ? "standard input" : file;
        try {
            TextFile source = file.equals("-") ? TextFile.of(name, invocation().in()) : TextFile.of(Path.of(file));
            return parser.apply(source.read(LARGEST_FILE));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
