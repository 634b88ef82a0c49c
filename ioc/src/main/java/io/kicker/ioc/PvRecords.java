package io.kicker.ioc;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The structured records of one IOC, which come and go while it runs. */
final class PvRecords implements Source, AutoCloseable {
    private final PvRecordState.Host host;
    private final Map<String, Hosted> records = new ConcurrentHashMap<>();
    private final AtomicLong revision = new AtomicLong();

    PvRecords(Clock clock, Executor workers) {
        host = new PvRecordState.Host(clock, workers);
    }

    synchronized void add(PvRecord record) {
        if (has(record.name())) {
            throw new IllegalArgumentException("there is a record named " + record.name() + " already");
        }
        record.state.join(host);
        var hosted = new Hosted(record);
        records.put(record.name(), hosted);
        revision.incrementAndGet();
        hosted.scanAfter(host.clock().nanoTime());
    }

    /** Adds a record that clients can only read, and gives what takes its later values. */
    Consumer<Structure> publish(String name, Structure initial) {
        PvRecord record = PvRecord.builder(name, initial).readOnly().build();
        add(record);
        return value -> record.update(before -> value);
    }

    boolean remove(String name) {
        Hosted hosted = records.remove(name);
        if (hosted != null) {
            revision.incrementAndGet();
            hosted.end().forEach(PvRecordChannel::recordRemoved);
            hosted.record.state.leave();
        }
        return hosted != null;
    }

    @Override
    public long revision() {
        return revision.get();
    }

    @Nullable
    PvRecord find(String name) {
        Hosted hosted = records.get(name);
        return hosted == null ? null : hosted.record;
    }

    /** The records that are in alarm, in the order of their names. It takes no lock. */
    Map<String, Alarm> alarms() {
        var alarms = new TreeMap<String, Alarm>();
        records.forEach((name, hosted) -> {
            Structure value = hosted.record.value();
            if (value.has("alarm") && value.get("alarm") instanceof Structure alarm) {
                alarms.put(name, Alarm.from(alarm));
            }
        });
        alarms.values().removeIf(alarm -> alarm.severity() == Severity.NO_ALARM);
        return alarms;
    }

    @Override
    public boolean has(String name) {
        return records.containsKey(name);
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        PvRecord record = find(name);
        return record != null
                && (protocol != Protocol.CA || PlainValue.isIn(record.value().type()));
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        Hosted hosted = records.get(name);
        return hosted == null ? null : hosted.open(caller.protocol(), listener);
    }

    @Override
    public Collection<String> names() {
        return records.keySet().stream().sorted().toList();
    }

    @Override
    public void close() {
        names().forEach(this::remove);
    }

    /** A record's stay in the IOC: its scan and its open channels. */
    private final class Hosted {
        private final PvRecord record;
        private final Set<PvRecordChannel> channels = new HashSet<>();
        private Clock.@Nullable Timer scan;
        private boolean ended;

        Hosted(PvRecord record) {
            this.record = record;
        }

        synchronized @Nullable Channel open(Protocol protocol, Channel.Listener listener) {
            if (ended) {
                return null;
            }
            var channel = new PvRecordChannel(record.state, protocol, listener, this::forget);
            channels.add(channel);
            return channel;
        }

        private synchronized void forget(PvRecordChannel channel) {
            channels.remove(channel);
        }

        synchronized void scanAfter(long previous) {
            Duration period = record.state.definition().scanPeriod();
            if (period != null && !ended) {
                // A scan that is late is not made up for.
                long next = Math.max(previous + period.toNanos(), host.clock().nanoTime());
                scan = host.clock().scheduleAt(next, () -> {
                    scanAfter(next);
                    record.process();
                });
            }
        }

        synchronized List<PvRecordChannel> end() {
            ended = true;
            if (scan != null) {
                scan.cancel();
            }
            return List.copyOf(channels);
        }
    }
}
