package io.kicker.bench.internal.finder;

import io.kicker.bench.internal.server.Lab;
import io.kicker.bench.internal.server.Lineup;
import io.kicker.bench.internal.server.Server;
import io.kicker.bench.internal.server.Target;
import io.kicker.channel.Protocol;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Key;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.rpc.QueryChannel;
import io.kicker.services.finder.internal.store.Store;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a directory's stores, and starts the finder or opens the baseline on them. */
final class FinderServers {
    static final String BASELINE = "plain SQLite";

    private interface Filler {
        void fill(Path file) throws SQLException;
    }

    private final Directory directory;

    /** A folder in which stores are kept from run to run, since a million items take a while to store. */
    private final @Nullable String kept;

    FinderServers(Directory directory, Lineup lineup) {
        this.directory = directory;
        kept = lineup.environment().get("KICKER_BENCH_STORES");
    }

    Server finder() {
        return new Server(Lineup.KICKER, lab -> {
            Path store = built(lab, "finder", this::fillStore);
            Path address = lab.folder().resolve("finder-address-" + directory.items());
            Target target = lab.java(
                            FinderIocMain.class, Network.isolated(), List.of(store.toString(), address.toString()))
                    .awaitOutput(FinderIocMain.READY)
                    .awaitChannel(QueryChannel.NAME, Protocol.PVA);
            return target.withDetail(URI.create(Files.readString(address)));
        });
    }

    /** Its connection lasts from turn to turn, as the finder's do. */
    Server baseline() {
        return new Server(BASELINE, lab -> {
            Path file = built(lab, "plain", draft -> {
                try (var tables = new PlainTables(draft)) {
                    tables.fill(directory);
                }
            });
            try {
                return Target.at(Network.isolated()).withDetail(lab.keep(new PlainTables(file)));
            } catch (SQLException e) {
                throw new IOException(e);
            }
        });
    }

    private Path built(Lab lab, String kind, Filler filler) throws IOException {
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
                Directory.PROPERTIES.forEach(property -> transaction.define(Key.property(property), Directory.OWNER));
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
                .mapToObj(i -> Label.property(Directory.PROPERTIES.get(i), values.get(i)))
                .toList();
        return new Item(directory.name(number), Directory.OWNER, labels);
    }
}
