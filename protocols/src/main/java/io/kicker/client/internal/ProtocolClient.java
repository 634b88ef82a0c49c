package io.kicker.client.internal;

import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.internal.OwnAddresses;
import io.kicker.network.shared.Addresses;
import io.kicker.text.Printable;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One protocol's share of a client: its searches, over UDP and through name servers, and its circuits. */
public abstract class ProtocolClient {
    private static final long REDIAL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long BEACON_CHECK_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final ClientContext context;
    private final Protocol protocol;
    private final SearchSettings settings;
    private final AddressList destinations;
    private final AddressList nameServers;
    private final SearchQueue searches;
    private final Map<InetSocketAddress, ClientCircuit<?>> circuits = new HashMap<>();
    private final ClosingCircuits closingCircuits = new ClosingCircuits();
    private final List<DirectedSearch> directedSearches = new ArrayList<>();
    private final OwnAddresses ownAddresses = new OwnAddresses();
    private volatile List<InetAddress> broadcasts = List.of();
    private @Nullable ChannelFuture binding;

    private long nextDial = System.nanoTime();
    private boolean checkingBeacons;
    private long beaconsHeardUntil;

    @SuppressWarnings("this-escape") // the queue calls back only in later tasks of the loop
    protected ProtocolClient(ClientContext context, Protocol protocol) {
        this.context = context;
        this.protocol = protocol;
        settings = context.searchSettings(protocol);
        searches = new SearchQueue(
                context.loop(),
                settings.longestPause(),
                settings.longestPauseWithBeacons(),
                this::search,
                this::startCheckingBeacons);
        beaconsHeardUntil = context.loop().ticker().nanoTime();
        destinations = new AddressList(context, settings.listed(), this::resolveDestinations, searches::repeatAll);
        nameServers = new AddressList(
                context,
                settings.nameServers(),
                listed -> Addresses.resolve(context.network(), listed),
                searches::repeatAll);
    }

    protected abstract ClientCircuit<?> newCircuit(InetSocketAddress server);

    /** The share of one search datagram that a name takes, from 0 to 1. */
    protected abstract double shareOfDatagram(String name);

    protected abstract void sendSearch(Channel socket, List<InetSocketAddress> to, List<? extends SearchedName> names);

    /** Handles what arrives on the socket that searches are sent from. */
    protected abstract void receive(DatagramPacket packet);

    /** Makes sure that beacons are heard. They matter only while names stay missing, so a short run never asks. */
    protected abstract void listenForBeacons(Channel socket);

    /** Asks every server to show itself, now and then, until the returned action is run. */
    protected Runnable discover(Consumer<InetSocketAddress> servers) {
        return () -> {};
    }

    protected final ClientContext context() {
        return context;
    }

    protected final SearchSettings settings() {
        return settings;
    }

    final Protocol protocol() {
        return protocol;
    }

    final ClosingCircuits closingCircuits() {
        return closingCircuits;
    }

    final SearchQueue searches() {
        return searches;
    }

    private List<InetSocketAddress> resolveDestinations(List<InetSocketAddress> listed) {
        if (!context.network().isLocal()) {
            broadcasts = Addresses.broadcasts();
        }
        return settings.destinations(context.network(), listed);
    }

    /** The broadcast addresses of the interfaces within reach, as they were lately. */
    protected final List<InetAddress> broadcasts() {
        return broadcasts;
    }

    private void search(List<RemoteChannel> channels) {
        withSocket((socket, to) -> {
            int from = 0;
            double filled = 0;
            for (int i = 0; i < channels.size(); i++) {
                double share = shareOfDatagram(channels.get(i).name());
                if (filled + share > 1 && i > from) {
                    sendSearch(socket, to, channels.subList(from, i));
                    from = i;
                    filled = 0;
                }
                filled += share;
            }
            sendSearch(socket, to, channels.subList(from, channels.size()));
        });
        for (ClientCircuit<?> nameServer : nameServerCircuits()) {
            nameServer.search(channels);
        }
    }

    /** Runs an action with the UDP socket and the places to search, if there are any, once the socket is open. */
    protected final void withSocket(BiConsumer<Channel, List<InetSocketAddress>> action) {
        List<InetSocketAddress> to = destinations.get();
        if (!to.isEmpty()) {
            withSocket(socket -> action.accept(socket, to));
        }
    }

    private void withSocket(Consumer<Channel> action) {
        if (binding == null || (binding.isDone() && !binding.isSuccess())) {
            InetAddress own = context.network().isLocal() ? Addresses.LOOPBACK : Addresses.WILDCARD;
            binding = context.transport()
                    .openDatagrams(
                            context.loop(), new InetSocketAddress(own, 0), false, DatagramHandler.of(this::receive));
        }
        ChannelFuture bound = binding;
        bound.addListener(done -> {
            if (done.isSuccess()) {
                action.accept(bound.channel());
            }
        });
    }

    private List<ClientCircuit<?>> nameServerCircuits() {
        var open = new ArrayList<ClientCircuit<?>>();
        boolean mayDial = System.nanoTime() - nextDial >= 0;
        for (InetSocketAddress address : nameServers.get()) {
            if (circuits.containsKey(address)) {
                open.add(circuit(address));
            } else if (mayDial) {
                nextDial = System.nanoTime() + REDIAL_NANOS;
                open.add(circuit(address));
            }
        }
        return open;
    }

    private void startCheckingBeacons() {
        if (!checkingBeacons) {
            checkBeacons();
        }
    }

    /** Repeats while any name is missing. Servers behind a name server may be where no beacon comes from. */
    private void checkBeacons() {
        checkingBeacons = !searches.isEmpty();
        searches.setBeaconsHeard(checkingBeacons
                && settings.nameServers().isEmpty()
                && beaconsHeardUntil - context.loop().ticker().nanoTime() > 0);
        if (checkingBeacons) {
            withSocket((socket, to) -> listenForBeacons(socket));
            var unused = context.loop().schedule(this::checkBeacons, BEACON_CHECK_NANOS, TimeUnit.NANOSECONDS);
        }
    }

    /** Something has shown that beacons reach the client, and will show it again within a time. */
    protected final void beaconsHeard(Duration within) {
        beaconsHeardUntil = context.loop().ticker().nanoTime() + within.toNanos();
    }

    /** A beacon shows that a server has just started. */
    protected final void serverAppeared() {
        searches.revive();
    }

    /** A search has been answered. */
    public final void found(int searchId, SearchReply answer) {
        RemoteChannel channel = context.channel(searchId);
        if (channel != null) {
            channel.found(this, answer);
        } else if (searchId < 0 && searchId >= -directedSearches.size()) {
            directedSearches.get(-searchId - 1).answered(answer);
        }
    }

    /** Warns if two answers for a name come from different servers, and says whether they do. */
    final boolean reportIfTwoServers(String name, SearchReply first, SearchReply other) {
        if (first.isSameServer(other, ownAddresses::contains)) {
            return false;
        }
        LoggerFactory.getLogger(ProtocolClient.class)
                .warn(
                        "{} is on more than one {} server: {} answered first, and {} is ignored",
                        Printable.quote(name),
                        protocol,
                        Endpoint.text(first.server()),
                        Endpoint.text(other.server()));
        return true;
    }

    final void searchAt(DirectedSearch search) {
        directedSearches.add(search);
        search.setId(-directedSearches.size());
        var unused = context.loop().scheduleWithFixedDelay(() -> ask(search), 0, REDIAL_NANOS, TimeUnit.NANOSECONDS);
    }

    private void ask(DirectedSearch search) {
        if (search.isOverTcp()) {
            ClientCircuit<?> circuit = circuit(search.address());
            circuit.search(List.of(search));
            if (circuit.isSearchable()) {
                search.sent();
            }
        } else {
            withSocket(socket -> {
                sendSearch(socket, List.of(search.address()), List.of(search));
                search.sent();
            });
            if (binding != null && binding.cause() != null) {
                search.failed("there is no UDP socket (" + Failure.describe(binding.cause()) + ")");
            }
        }
    }

    /** A server can now be searched over its circuit. */
    final void opened(InetSocketAddress server) {
        if (nameServers.get().contains(server)) {
            searches.repeatAll();
        }
    }

    /** Whether the client may connect there. */
    protected final boolean isInBounds(InetSocketAddress server) {
        return !server.isUnresolved()
                && (!context.network().isLocal() || server.getAddress().isLoopbackAddress());
    }

    final ChannelSession open(RemoteChannel channel, InetSocketAddress server) {
        return circuit(server).open(channel);
    }

    private ClientCircuit<?> circuit(InetSocketAddress server) {
        ClientCircuit<?> circuit = circuits.get(server);
        if (circuit == null) {
            circuit = newCircuit(server);
            circuits.put(server, circuit);
            // Later, because a connection can fail at once, before its first channel is ready to hear of it.
            context.execute(circuit::connect);
        }
        return circuit;
    }

    final void forget(ClientCircuit<?> circuit, String why) {
        InetSocketAddress server = circuit.server();
        circuits.remove(server, circuit);
        for (DirectedSearch search : directedSearches) {
            if (search.isOverTcp() && search.address().equals(server)) {
                search.failed(why);
            }
        }
    }

    /** Where names are looked for, for a message. */
    final String describeSearch() {
        var places = new ArrayList<String>();
        destinations.get().forEach(address -> places.add(Endpoint.text(address)));
        for (InetSocketAddress address : nameServers.get()) {
            ClientCircuit<?> circuit = circuits.get(address);
            boolean down = circuit == null || !circuit.isSearchable();
            places.add("name server " + Endpoint.text(address) + (down ? " (unreachable)" : ""));
        }
        if (binding != null && binding.cause() != null) {
            places.add("but has no UDP socket (" + Failure.describe(binding.cause()) + ")");
        }
        return protocol
                + (places.isEmpty()
                        ? " nowhere, as no address is listed or resolves"
                        : " at " + String.join(", ", places));
    }
}
