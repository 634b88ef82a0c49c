package io.kicker.ioc.internal.hosting.health;

import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.SystemClock;
import io.kicker.network.ClientActivity;
import io.kicker.network.ConnectedClient;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Severity;
import io.kicker.server.shared.Servers;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads an IOC's status from its parts. It watches the IOC's threads only once somebody has asked for the status. */
public final class LiveStatus implements IocStatus, AutoCloseable {
    private final Engine engine;
    private final Supplier<Map<String, Alarm>> structuredAlarms;
    private final Health health;
    private final IocOutput output;
    private final Clock clock;

    private volatile Start start = new Start(Instant.now(), System.nanoTime(), 0);
    private volatile @Nullable Servers servers;
    private boolean wanted;
    private @Nullable Watchdog watchdog;

    private record Start(Instant time, long nanos, int records) {}

    public LiveStatus(
            Engine engine,
            Supplier<Map<String, Alarm>> structuredAlarms,
            Health health,
            IocOutput output,
            Clock clock) {
        this.engine = engine;
        this.structuredAlarms = structuredAlarms;
        this.health = health;
        this.output = output;
        this.clock = clock;
    }

    /** Notes that loading has ended. */
    public void loaded() {
        start = new Start(
                Instant.now(), System.nanoTime(), engine.directory().records().size());
    }

    public synchronized void serversStarted(Servers running) {
        servers = running;
        watchThreads();
    }

    /** This status, whose health checks now include those of the threads. */
    public synchronized IocStatus watched() {
        wanted = true;
        watchThreads();
        return this;
    }

    private void watchThreads() {
        Servers running = servers;
        if (wanted && running != null && watchdog == null) {
            watchdog = new Watchdog(engine.settings());
            health.add("network", watchdog.watch("a network thread", running.eventLoops()));
            // A clock that is moved by hand stands still on purpose.
            if (clock instanceof SystemClock) {
                Executor allThreads = engine.threads()::afterAll;
                health.add("scanning", watchdog.watch("a thread of scans or timers", List.of(allThreads)));
            }
        }
    }

    @Override
    public String version() {
        return Objects.requireNonNullElse(LiveStatus.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    @Override
    public Instant started() {
        return start.time();
    }

    @Override
    public Duration uptime() {
        return Duration.ofNanos(System.nanoTime() - start.nanos());
    }

    @Override
    public Map<String, Optional<String>> health() {
        return health.examine();
    }

    @Override
    public long droppedLines() {
        return output.droppedLines();
    }

    @Override
    public long scanOverruns() {
        return engine.scans().overruns();
    }

    @Override
    public long refusedLinkWrites() {
        return engine.failedLinkWrites(true).sum();
    }

    @Override
    public long droppedLinkWrites() {
        return engine.failedLinkWrites(false).sum();
    }

    @Override
    public long droppedInterrupts() {
        return engine.droppedInterrupts().sum();
    }

    @Override
    public List<ConnectedClient> clients(Protocol protocol) {
        Servers running = servers;
        return running == null ? List.of() : running.clients(protocol);
    }

    @Override
    public ClientActivity activity(Protocol protocol) {
        Servers running = servers;
        return running == null ? new ClientActivity(0, 0, 0, 0, 0, 0, 0, 0, 0) : running.activity(protocol);
    }

    @Override
    public int recordCount() {
        return start.records();
    }

    /** An alarm, like a DESC, is one reference to an immutable value, so it can be read without the record's lock. */
    @Override
    public Map<String, Alarm> alarms() {
        var alarms = new LinkedHashMap<String, Alarm>();
        var status = new Sample();
        for (RecordView record : engine.directory().records()) {
            record.readStatus(status);
            if (status.alarm().severity() != Severity.NO_ALARM) {
                alarms.put(record.name(), status.alarm());
            }
        }
        alarms.putAll(structuredAlarms.get());
        return alarms;
    }

    @Override
    public List<String> fields(String name) {
        RecordView record = engine.directory().find(name);
        return record == null
                ? List.of()
                : record.type().allFields().stream().map(field -> field.name()).toList();
    }

    @Override
    public String description(String name) {
        RecordView record = engine.directory().find(name);
        return record == null ? "" : record.peek(record.type().common().desc);
    }

    @Override
    public synchronized void close() {
        servers = null;
        if (watchdog != null) {
            watchdog.close();
        }
    }
}
