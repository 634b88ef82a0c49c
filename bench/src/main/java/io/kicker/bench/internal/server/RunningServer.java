package io.kicker.bench.internal.server;

import io.kicker.bench.internal.driver.CaSearch;
import io.kicker.channel.Protocol;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Connection;
import io.kicker.client.Options;
import io.kicker.network.Network;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A server that is running: how to reach it, and how to tell whether it still is. */
public final class RunningServer implements AutoCloseable {
    public static final Duration CHILD_START = Duration.ofMinutes(2);
    private static final Duration ANSWER = Duration.ofSeconds(5);
    private static final Duration REMOTE_START = Duration.ofSeconds(15);
    private static final Duration ATTEMPT = Duration.ofMillis(250);

    private final Network network;
    private final @Nullable ChildProcess child;
    private final Placement placement;
    private final Map<Protocol, Connection> connections = new ConcurrentHashMap<>();
    private final Set<Protocol> protocols = EnumSet.of(Protocol.CA, Protocol.PVA);
    private final List<Object> details = new ArrayList<>();
    private @Nullable String probe;

    RunningServer(Network network, @Nullable ChildProcess child, Placement placement) {
        this.placement = placement;
        this.network = network;
        this.child = child;
    }

    /** A server that someone else runs. */
    public static RunningServer at(Network network) {
        return new RunningServer(network, null, Placement.UNPINNED);
    }

    /** The settings with which a client finds this server and no other. */
    public Network network() {
        return network;
    }

    /** Unpinned, unless it is a child that has a core to itself. */
    public Placement placement() {
        return placement;
    }

    /** Where it takes connections. It is searched for only once. */
    public Connection address(Protocol protocol, Supplier<Connection> search) {
        return connections.computeIfAbsent(protocol, unused -> search.get());
    }

    /** Whether it may have code to compile as it runs. A child that is not a JVM is taken to have none. */
    public boolean needsWarmUp() {
        return child == null
                || processes().stream()
                        .anyMatch(process ->
                                process.info().command().orElse("java").endsWith("java"));
    }

    String version() {
        return child == null ? "" : ServerVersion.of(child.output(), processes());
    }

    public boolean serves(Protocol protocol) {
        return protocols.contains(protocol);
    }

    /** Leaves something for the harness, such as the URI of an HTTP listener. */
    public RunningServer withDetail(Object detail) {
        details.add(detail);
        return this;
    }

    public <T> Optional<T> detail(Class<T> kind) {
        return details.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }

    /** The processes whose CPU time counts as the server's; none if it is remote. */
    public List<ProcessHandle> processes() {
        return child == null ? List.of() : child.processes();
    }

    /** Waits until a channel connects over at least one of these protocols, and notes which of them serve it. */
    public RunningServer awaitChannel(String name, Protocol... candidates) {
        protocols.clear();
        long deadline = System.nanoTime() + (child == null ? REMOTE_START : CHILD_START).toNanos();
        // One client for all attempts: pvAccessCPP accepts no one for seconds after a connection that is cut short.
        try (var client = Client.on(network);
                Batch channels = open(client, name, List.of(candidates))) {
            while (protocols.isEmpty()) {
                checkAlive();
                if (System.nanoTime() - deadline > 0) {
                    close(); // or it might go on using the other servers' core
                    throw new ServerFailure("nothing answers for " + name + (child == null ? "" : child.outputTail()));
                }
                protocols.addAll(connected(channels, ATTEMPT));
            }
            protocols.addAll(connected(channels, ANSWER));
        }
        probe = name;
        return this;
    }

    /** Waits for a child to answer a CA search, to within a few milliseconds, and returns where it takes connections. */
    public InetSocketAddress awaitCa(String name) throws IOException {
        int port = Integer.parseInt(Objects.requireNonNull(network.variables().get("EPICS_CA_SERVER_PORT")));
        return CaSearch.await(name, port, CHILD_START, this::checkAlive);
    }

    private static Batch open(Client client, String name, Collection<Protocol> over) {
        return client.batch(
                over.stream().map(protocol -> scheme(protocol) + name).toList());
    }

    private static List<Protocol> connected(Batch channels, Duration timeout) {
        channels.connectAsync(Options.DEFAULT.withTimeout(timeout)).join();
        return IntStream.range(0, channels.names().size())
                .boxed()
                .flatMap(index -> channels.connection(index).stream())
                .map(Connection::protocol)
                .toList();
    }

    private boolean answers(String name) {
        try (var client = Client.on(network);
                Batch channels = open(client, name, protocols)) {
            return !connected(channels, ANSWER).isEmpty();
        }
    }

    /** Ends the child before its workspace does. */
    @Override
    public void close() {
        if (child != null) {
            child.close();
        }
    }

    /** Checks that the server has the {@link BenchDatabase}. */
    RunningServer awaitDatabase() {
        awaitChannel(BenchDatabase.MARKER, Protocol.CA, Protocol.PVA);
        try (var client = Client.on(network)) {
            int version = client.get(scheme(protocols.iterator().next()) + BenchDatabase.MARKER)
                    .asInt();
            if (version != BenchDatabase.VERSION) {
                throw new ServerFailure("the server has version " + version + " of the database, not "
                        + BenchDatabase.VERSION + "; load the one that 'kicker bench db' prints");
            }
        }
        return this;
    }

    /** Says so if the server has ended or hangs. */
    public Optional<String> failure() {
        try {
            checkAlive();

            if (probe != null && !answers(probe)) {
                checkAlive();
                close(); // or it might go on using the other servers' core
                return Optional.of("the server has stopped answering");
            }
            return Optional.empty();
        } catch (ServerFailure e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /** Throws if its process has ended. */
    public void checkAlive() {
        if (child != null) {
            child.checkAlive();
        }
    }

    /** The names, with what chooses the protocol in front. */
    public static List<String> over(Protocol protocol, List<String> names) {
        return names.stream().map(name -> scheme(protocol) + name).toList();
    }

    private static String scheme(Protocol protocol) {
        return protocol.name().toLowerCase(Locale.ROOT) + "://";
    }
}
