package io.kicker.system.fuzz;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.serving.filter.served.FilteredSource;
import io.kicker.ioc.internal.serving.group.Groups;
import io.kicker.ioc.time.ManualClock;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.server.shared.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A few real records, with filters and a group, behind both servers. No link can lead out of it. */
final class MemoryIoc implements Source, AutoCloseable {
    static final Network NETWORK = Network.local(Map.of());
    static final List<String> NAMES = List.of("ao", "mode", "wave", "text", "sum.CALC$", "wave.[1:2]", "pair");

    private static final String RECORDS = """
            record(ao, ao) { field(FLNK, sum) field(HIGH, 1) field(HSV, MINOR) field(EGU, V)
                info(Q:group, {pair: {a: {+channel: VAL, +putorder: 0, +trigger: "*"}}}) }
            record(calcout, sum) { field(INPA, ao) field(CALC, "A+1") field(ODLY, 0.5) }
            record(mbbo, mode) { field(ZRST, off) field(ONST, on) }
            record(waveform, wave) { field(FTVL, SHORT) field(NELM, 300)
                info(Q:group, {pair: {value: {+type: plain, +channel: VAL, +putorder: 1}}}) }
            record(stringout, text) {}
            """;

    private final ManualClock clock = new ManualClock(Instant.ofEpochSecond(1_700_000_000));
    private final Database database = new Database(clock, Settings::ofProcess);
    private final MemoryTransport transport = new MemoryTransport();
    private final List<Source> sources = new ArrayList<>();
    private final Servers servers;

    MemoryIoc() {
        Faults faults = Faults.stoppingAtFirst(warning -> {});
        new DbLoader(database.handler(), new Environment(Map.of()), faults).loadText("fuzz", RECORDS, Macros.NONE);
        database.initialise();
        var groups = new Groups(database, Settings::ofProcess, faults);
        groups.resolve(database, name -> false);
        database.start();
        sources.add(database);
        sources.add(groups);
        sources.add(new FilteredSource(
                database, database.engine(), database.baseDevices().states()));
        try {
            servers = Servers.start(this, NETWORK, null, transport);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    MemoryTransport transport() {
        return transport;
    }

    MemorySocket accept(Protocol protocol) {
        return transport.accept(servers.port(protocol));
    }

    void advance(Duration time) {
        clock.advance(time);
        transport.advance(time);
    }

    @Override
    public boolean has(String name) {
        return sources.stream().anyMatch(source -> source.has(name));
    }

    @Override
    public Channel open(String name, Caller caller, Channel.Listener listener) {
        return sources.stream()
                .map(source -> source.open(name, caller, listener))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    public Collection<String> names() {
        return database.names();
    }

    @Override
    public void close() {
        database.close();
        servers.close();
    }
}
