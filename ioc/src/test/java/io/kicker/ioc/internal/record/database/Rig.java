package io.kicker.ioc.internal.record.database;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.channel.shared.Sources;
import io.kicker.ioc.internal.loading.dbfile.DbLoader;
import io.kicker.ioc.internal.loading.dbfile.Environment;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.record.link.Links;
import io.kicker.ioc.internal.serving.filter.served.FilteredSource;
import io.kicker.ioc.internal.serving.group.Groups;
import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.ManualClock;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Request;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A database on a clock that is moved by hand, with short ways to use its channels. */
final class Rig implements AutoCloseable {
    final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    final Database database = new Database(new Ticking(), Settings::ofProcess);

    private final Links links = Links.serve(database, database);
    private final Source filtered = new FilteredSource(
            database, database.engine(), database.baseDevices().states());
    private final Groups groups =
            new Groups(new Sources(database, filtered), Settings::ofProcess, Faults.stoppingAtFirst(warning -> {}));
    private final Map<List<Object>, Optional<Channel>> channels = new ConcurrentHashMap<>();

    /** No two stamps are the same, as with a real clock. */
    private final class Ticking implements Clock {
        private final AtomicInteger reads = new AtomicInteger();

        @Override
        public long epochNanos() {
            return clock.epochNanos() + reads.incrementAndGet();
        }

        @Override
        public long nanoTime() {
            return clock.nanoTime();
        }

        @Override
        public Timer scheduleAt(long deadline, Runnable task) {
            return clock.scheduleAt(deadline, task);
        }
    }

    Rig load(String text) {
        new DbLoader(database.handler(), new Environment(Map.of()), Faults.stoppingAtFirst(warning -> {}))
                .loadText("test.db", text, Macros.NONE);
        return this;
    }

    Rig start(String text) {
        load(text).database.initialise();
        groups.resolve(database, name -> false);
        database.start();
        links.start(Network.isolated());
        return this;
    }

    Optional<Channel> find(String name, Protocol protocol) {
        var caller = new Caller("tester", InetAddress.getLoopbackAddress(), protocol);
        return channels.computeIfAbsent(
                List.of(name, protocol),
                key -> Optional.ofNullable(
                        new Sources(database, filtered, groups).open(name, caller, Channel.Listener.NONE)));
    }

    RecordChannel channel(String name) {
        return (RecordChannel) find(name, Protocol.LOCAL).orElseThrow();
    }

    Sample get(String name) {
        var sample = new Sample();
        channel(name).read(sample);
        return sample;
    }

    double number(String name) {
        return get(name).getDouble();
    }

    Alarm alarm(String name) {
        return get(name).alarm();
    }

    /** A put with completion. */
    CompletableFuture<Void> put(String name, Object value) {
        return channel(name).put(new Sample().setValue(value), Request.BLOCKING).toCompletableFuture();
    }

    CompletableFuture<Void> process(String name) {
        return channel(name).process().toCompletableFuture();
    }

    void advance(double seconds) {
        clock.advance(Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    @Override
    public void close() {
        links.close();
        database.close();
    }
}
