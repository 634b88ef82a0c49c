package io.kicker.client.internal;

import io.kicker.channel.Protocol;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.network.internal.IdAllocator;
import io.kicker.network.internal.MemoryBudget;
import io.kicker.network.internal.TcpConnection;
import io.kicker.network.shared.Transport;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's one event loop, and the channels on it. With a single loop nothing needs a lock, and a batch that spans
 * many servers is still one task. The public methods may be called from any thread.
 */
public final class ClientContext {
    /** An unused channel stays connected this long, or up to twice that, in case it is used again. */
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Network network;
    private final Settings settings;
    private final SearchSettings caSettings;
    private final SearchSettings pvaSettings;
    private final String user;
    private final String host;
    private final BiFunction<ClientContext, Protocol, ProtocolClient> factory;
    private final Transport transport;
    private final EventLoop loop;
    private final Callbacks callbacks;
    private final Map<ChannelName, RemoteChannel> byName = new ConcurrentHashMap<>();
    private final IdAllocator<RemoteChannel> byId = new IdAllocator<>();
    private final Map<Protocol, ProtocolClient> protocols = new EnumMap<>(Protocol.class);
    private final Set<ChannelSet> channelSets = new HashSet<>();
    private final TrafficMeter meter = new TrafficMeter();
    private boolean sweepDue;
    private volatile boolean closed;

    /** @param factory makes a protocol's share when it is first needed, so that an unused one is never loaded */
    public ClientContext(Network network, String user, BiFunction<ClientContext, Protocol, ProtocolClient> factory) {
        this(network, user, factory, () -> new Transport("kicker-client", 1));
    }

    /** @param sockets makes the transport, once the settings have been found sound */
    public ClientContext(
            Network network,
            String user,
            BiFunction<ClientContext, Protocol, ProtocolClient> factory,
            Supplier<Transport> sockets) {
        this.user = user;
        this.factory = factory;
        this.network = network;
        settings = network.settings();
        // Read now, so that a value out of range is refused before there are threads.
        List.of(TcpConnection.MESSAGE_BYTES, MemoryBudget.BUFFERED_BYTES, Callbacks.THREADS)
                .forEach(settings::getLong);
        caSettings = SearchSettings.of(Protocol.CA, network);
        pvaSettings = SearchSettings.of(Protocol.PVA, network);
        host = hostName();
        transport = sockets.get();
        loop = transport.loops().next();
        callbacks = new Callbacks(loop, settings);
    }

    /** Asks the kernel where it can, since Java's way consults a name server, and may take seconds. */
    private static String hostName() {
        try {
            Path kernel = Path.of("/proc/sys/kernel/hostname");
            return Files.isReadable(kernel)
                    ? String.join("", Files.readAllLines(kernel))
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            return "localhost";
        }
    }

    public Network network() {
        return network;
    }

    public Settings settings() {
        return settings;
    }

    public String user() {
        return user;
    }

    public String host() {
        return host;
    }

    public Transport transport() {
        return transport;
    }

    public EventLoop loop() {
        return loop;
    }

    /** Runs code that may block. */
    public Executor callbacks() {
        return callbacks;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Takes hold of channels, which connect when the set is first used. */
    public ChannelSet acquireAll(List<ChannelName> names) {
        var channels = new RemoteChannel[names.size()];
        for (int i = 0; i < channels.length; i++) {
            channels[i] = acquire(names.get(i));
        }
        return new ChannelSet(this, channels);
    }

    /** The pvAccess servers that show themselves within a time. The result is completed on the event loop. */
    public CompletableFuture<List<InetSocketAddress>> discover(Duration wait) {
        var result = new CompletableFuture<List<InetSocketAddress>>();
        var servers = new ArrayList<InetSocketAddress>();
        boolean accepted = execute(() -> {
            // The listener hears of a cancellation too, which is how closing the client ends the wait.
            loop.schedule(protocol(Protocol.PVA).discover(servers::add), wait.toNanos(), TimeUnit.NANOSECONDS)
                    .addListener(ended -> result.complete(List.copyOf(servers)));
        });
        return accepted ? result : CompletableFuture.completedFuture(List.of());
    }

    /** Starts to search for a name at one address, which must be within the network's bounds. */
    public DirectedSearch searchAt(Protocol protocol, String name, InetSocketAddress address, boolean overTcp) {
        var search = new DirectedSearch(name, address, overTcp);
        execute(() -> protocol(protocol).searchAt(search));
        return search;
    }

    /** Reads the counts of traffic, and waits for the loop to do so. */
    public <T> T traffic(TrafficMeter.Reader<T> reader) {
        var counts = new CompletableFuture<T>();
        return execute(() -> counts.complete(meter.read(reader))) ? counts.join() : meter.read(reader);
    }

    TrafficMeter meter() {
        return meter;
    }

    public void close() {
        if (!closed) {
            closed = true;
            execute(() -> {
                List.copyOf(channelSets).forEach(ChannelSet::end);
                byName.clear();
            });
        }
        transport.close();
        callbacks.close();
    }

    /** Runs a task on the loop; false if that has ended. */
    boolean execute(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    public SearchSettings searchSettings(Protocol protocol) {
        return protocol == Protocol.CA ? caSettings : pvaSettings;
    }

    ProtocolClient protocol(Protocol protocol) {
        return protocols.computeIfAbsent(protocol, missing -> factory.apply(this, missing));
    }

    boolean register(ChannelSet set) {
        if (!closed) {
            channelSets.add(set);
        }
        return !closed;
    }

    void unregister(ChannelSet set) {
        channelSets.remove(set);
    }

    RemoteChannel acquire(ChannelName name) {
        return byName.compute(name, (key, known) -> {
            RemoteChannel channel = known == null ? new RemoteChannel(this, key) : known;
            channel.users++;
            return channel;
        });
    }

    void release(RemoteChannel channel) {
        if (closed) {
            return;
        }
        byName.computeIfPresent(channel.key(), (key, same) -> {
            same.users--;
            return same;
        });
        channel.releasedAt = System.nanoTime();
        if (channel.endpoint() == null) {
            discardIfUnused(channel);
        } else {
            sweepLater();
        }
    }

    /** Closes a channel unless somebody holds it, and says whether it did. */
    boolean discardIfUnused(RemoteChannel channel) {
        if (byName.computeIfPresent(channel.key(), (key, same) -> same.users == 0 ? null : same) != null) {
            return false;
        }
        byId.remove(channel.id());
        channel.close();
        return true;
    }

    private void sweepLater() {
        if (!sweepDue) {
            sweepDue = true;
            var unused = loop.schedule(this::sweep, LINGER_NANOS, TimeUnit.NANOSECONDS);
        }
    }

    private void sweep() {
        sweepDue = false;
        long now = System.nanoTime();
        for (RemoteChannel channel : byId.entries()) {
            if (now - channel.releasedAt < LINGER_NANOS) {
                sweepLater();
            } else if (channel.isOpen()) {
                discardIfUnused(channel);
            }
        }
    }

    /** Gives a channel its number for searches. */
    int enrol(RemoteChannel channel) {
        return byId.add(channel);
    }

    @Nullable
    RemoteChannel channel(int id) {
        return byId.get(id);
    }

    /** Says where a name was searched for, and what to check. */
    String explainSearch(@Nullable Protocol only) {
        List<Protocol> tried = only == null ? List.of(Protocol.CA, Protocol.PVA) : List.of(only);
        List<String> places =
                tried.stream().map(each -> protocol(each).describeSearch()).toList();
        List<String> lists = tried.stream()
                .map(each -> searchSettings(each).prefix() + "ADDR_LIST")
                .toList();
        return "Searched over " + String.join(" and over ", places) + ". Check the name, and that its IOC is running "
                + (network.isLocal()
                        ? "on this host, since the network is " + network
                        : "and within reach of " + String.join(" or ", lists));
    }
}
