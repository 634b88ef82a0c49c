package io.kicker.bench.internal.finder;

import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.rpc.QueryChannel;
import io.kicker.services.finder.internal.store.Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a directory's stores, and starts the finder or opens the baseline on them. */
final class FinderServers {
    static final String BASELINE = "plain SQLite";

    private interface Filler {
        void fill(Path file) throws SQLException;
    }

    private final SampleDirectory directory;
    private final Optional<Network> service;

    /** A folder in which stores are kept from run to run, since a million items take a while to store. */
    private final @Nullable String kept;

    FinderServers(SampleDirectory directory, ServerList lineup) {
        this.directory = directory;
        service = lineup.service();
        kept = lineup.environment().get("KICKER_BENCH_STORES");
    }

    MeasuredServer finder() {
        return new MeasuredServer(ServerList.KICKER, lab -> service.isPresent() ? running(service.get()) : start(lab));
    }

    private static RunningServer running(Network network) {
        return RunningServer.at(network).awaitChannel(QueryChannel.NAME, Protocol.PVA);
    }

    private RunningServer start(Workspace lab) throws IOException {
        String store = built(lab, "finder", this::fillStore).toString();
        String address = "127.0.0.1:" + freePort();
        return lab.start(
                        lab.launch().ioc("-S", "--network", "local", "--finder", store, "--http", address),
                        Network.isolated())
                .awaitChannel(QueryChannel.NAME, Protocol.PVA)
                .withDetail(URI.create("http://" + address + "/"));
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Its connection lasts from turn to turn, as the finder's do. */
    MeasuredServer baseline() {
        return new MeasuredServer(BASELINE, lab -> {
            Path file = built(lab, "plain", draft -> {
                try (var tables = new PlainTables(draft)) {
                    tables.fill(directory);
                }
            });
            try {
                return RunningServer.at(Network.isolated()).withDetail(lab.keep(new PlainTables(file)));
            } catch (SQLException e) {
                throw new IOException(e);
            }
        });
    }

    private Path built(Workspace lab, String kind, Filler filler) throws IOException {
        Path folder = kept == null || kept.isEmpty() ? lab.folder() : Files.createDirectories(Path.of(kept));
        Path file = folder.resolve(kind + "-" + directory.items() + ".sqlite");
        if (Files.exists(file)) {
            return file;
        }
        Path draft = Files.createTempFile(folder, kind, null);
        try {
            filler.fill(draft);
            return Files.move(draft, file);
        } catch (SQLException e) {
            throw new IOException(e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void fillStore(Path file) {
        try (Store store = Store.open(file.toString())) {
            store.change(transaction -> {
                SampleDirectory.PROPERTIES.forEach(
                        property -> transaction.define(LabelKey.property(property), SampleDirectory.OWNER));
                transaction.forEach(
                        IntStream.range(0, directory.items()).boxed().toList(),
                        directory::name,
                        item -> transaction.put(item(item)));
            });
        }
    }

    private Item item(int number) {
        List<String> values = directory.values(number);
        List<Label> labels = IntStream.range(0, values.size())
                .mapToObj(i -> Label.property(SampleDirectory.PROPERTIES.get(i), values.get(i)))
                .toList();
        return new Item(directory.name(number), SampleDirectory.OWNER, labels);
    }
}
