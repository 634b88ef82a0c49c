package io.kicker.ioc.internal.status;

import io.kicker.channel.Protocol;
import io.kicker.ioc.internal.hosting.health.Health;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.network.internal.ClientCounters;
import io.kicker.network.internal.ClientStatistics;
import io.kicker.server.internal.Servers;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** What an IOC can say of itself. Nothing here waits for a record or for a network thread. */
public final class IocStatistics {
    /** Those that have servers. */
    public static final List<Protocol> PROTOCOLS = List.of(Protocol.CA, Protocol.PVA);

    private final Engine engine;
    private final Health health;
    private final Supplier<Optional<Servers>> servers;
    private final Instant started = Instant.now();
    private final long startedNanos = System.nanoTime();
    private final int records;

    /** Made when loading has ended. The servers may start later. */
    public IocStatistics(Engine engine, Health health, Supplier<Optional<Servers>> servers) {
        this.engine = engine;
        this.health = health;
        this.servers = servers;
        records = engine.directory().records().size();
    }

    public static String version() {
        return Objects.requireNonNullElse(
                IocStatistics.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    /** It may ask a name server, and so block. */
    public static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }

    public Health health() {
        return health;
    }

    public Instant started() {
        return started;
    }

    public Duration uptime() {
        return Duration.ofNanos(System.nanoTime() - startedNanos);
    }

    public int records() {
        return records;
    }

    public long failedLinkWrites(boolean refused) {
        return engine.failedLinkWrites(refused).sum();
    }

    public long scanOverruns() {
        return engine.scans().overruns();
    }

    public List<ClientStatistics.Client> clients() {
        return census().map(ClientStatistics::clients).orElse(List.of());
    }

    public int clientCount(Protocol protocol) {
        return census().map(census -> census.clients(protocol).size()).orElse(0);
    }

    public ClientCounters traffic(Protocol protocol) {
        return census().map(census -> census.total(protocol)).orElseGet(ClientCounters::new);
    }

    private Optional<ClientStatistics> census() {
        return servers.get().map(running -> running.context().census());
    }
}
