package io.kicker.bench.internal.finder;

import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.channel.Protocol;
import io.kicker.ioc.file.TextFile;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.services.finder.shared.FinderQuery;
import io.kicker.services.finder.shared.FinderStore;
import io.kicker.services.finder.shared.options.ImportOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds a directory's stores, and starts the finder or opens the baseline on them. */
final class FinderServers {
    static final String BASELINE = "plain SQLite";

    private interface Filler {
        void fill(Path file) throws IOException, SQLException;
    }

    private final SampleDirectory directory;
    private final Optional<Network> service;

    /** A folder in which stores are kept from run to run, since a million items take a while to store. */
    private final @Nullable String kept;

    FinderServers(SampleDirectory directory, ServerList servers) {
        this.directory = directory;
        service = servers.service();
        kept = servers.environment().get("KICKER_BENCH_STORES");
    }

    MeasuredServer finder() {
        return new MeasuredServer(ServerList.KICKER, workspace -> {
            RunningServer finder = service.isPresent() ? RunningServer.at(service.get()) : start(workspace);
            return finder.awaitChannel(FinderQuery.CHANNEL, Protocol.PVA);
        });
    }

    private RunningServer start(Workspace workspace) throws IOException, SQLException {
        String store =
                built(workspace, "finder", file -> importInto(file, workspace)).toString();
        String address = "127.0.0.1:" + freePort();
        List<String> command = workspace.launch().ioc("-S", "--network", "local", "--finder", store, "--http", address);
        return workspace.start(command, Network.isolated()).withDetail(URI.create("http://" + address + "/"));
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Its connection lasts from turn to turn, as the finder's do. */
    MeasuredServer baseline() {
        return new MeasuredServer(BASELINE, workspace -> {
            Path file = built(workspace, "plain", draft -> {
                try (var tables = new PlainTables(draft)) {
                    tables.fill(directory);
                }
            });
            return RunningServer.at(Network.isolated()).withDetail(workspace.keep(new PlainTables(file)));
        });
    }

    private Path built(Workspace workspace, String kind, Filler filler) throws IOException, SQLException {
        Path folder = kept == null || kept.isEmpty() ? workspace.folder() : Files.createDirectories(Path.of(kept));
        Path file = folder.resolve(kind + "-" + directory.items() + ".sqlite");
        if (Files.exists(file)) {
            return file;
        }
        Path draft = Files.createTempFile(folder, kind, null);
        try {
            filler.fill(draft);
            return Files.move(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void importInto(Path store, Workspace workspace) throws IOException {
        Path table = workspace.file("items-" + directory.items() + ".csv", directory.csv());
        FinderStore.importFiles(
                store.toString(),
                Settings.of(Map.of()),
                List.of(TextFile.of(table)),
                ImportOptions.DEFAULT,
                done -> {},
                note -> {});
    }
}
