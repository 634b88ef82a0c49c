package io.kicker.pva.internal.client;

import io.kicker.channel.Protocol;
import io.kicker.client.internal.ClientCircuit;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.ProtocolClient;
import io.kicker.client.internal.SearchReply;
import io.kicker.client.internal.SearchedName;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.shared.Datagrams;
import io.kicker.pva.shared.Guid;
import io.kicker.pva.shared.PvaBeacon;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchResponse;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Finds pvAccess servers, and hears their beacons. */
public final class PvaClient extends ProtocolClient {
    private static final int DATAGRAM_BYTES = 1400;
    private static final int MOST_BYTES_BESIDE_NAME = 9;
    private static final int MOST_SERVERS = 65_536;
    private static final long DISCOVERY_PERIOD_MILLIS = 300;

    /** Time for two beacons of a server that has long been running. */
    private static final Duration HEARD_FOR = Duration.ofSeconds(400);

    private final List<BiConsumer<Guid, InetSocketAddress>> discoveries = new ArrayList<>();
    private final Map<Guid, Integer> changeCounts = new HashMap<>();
    private final Set<InetAddress> listenedAt = new HashSet<>();
    private int sequence;

    public PvaClient(ClientContext context) {
        super(context, Protocol.PVA);
    }

    @Override
    protected ClientCircuit<?> newCircuit(InetSocketAddress server) {
        return new PvaCircuit(this, server);
    }

    @Override
    protected double shareOfDatagram(String name) {
        return (double) (MOST_BYTES_BESIDE_NAME + ByteBufUtil.utf8Bytes(name))
                / (DATAGRAM_BYTES - PvaSearch.EMPTY_SIZE);
    }

    @Override
    protected void sendSearch(Channel socket, List<InetSocketAddress> to, List<? extends SearchedName> sought) {
        send(socket, to, 0, sought);
    }

    private void send(Channel socket, List<InetSocketAddress> to, int flags, List<? extends SearchedName> sought) {
        int port = ((InetSocketAddress) socket.localAddress()).getPort();
        for (InetSocketAddress address : to) {
            PvaSearch search = search(flags | (isUnicast(address.getAddress()) ? PvaSearch.UNICAST : 0), port, sought);
            Datagrams.sendAsClient(socket, address, search::write);
        }
    }

    PvaSearch search(int flags, int replyPort, List<? extends SearchedName> sought) {
        var names = new ArrayList<PvaSearch.Name>(sought.size());
        sought.forEach(each -> names.add(new PvaSearch.Name(each.id(), each.name())));
        List<String> protocols = names.isEmpty() ? List.of() : List.of(PvaSearch.TCP);
        return new PvaSearch(++sequence, flags, new InetSocketAddress(Addresses.WILDCARD, replyPort), protocols, names);
    }

    private boolean isUnicast(InetAddress address) {
        return !address.isMulticastAddress()
                && !address.equals(Addresses.LOOPBACK_BROADCAST)
                && !broadcasts().contains(address);
    }

    @Override
    protected void receive(DatagramPacket packet) {
        Datagrams.read(packet, message -> {
            if (message.command() == PvaCommand.SEARCH_RESPONSE) {
                PvaSearchResponse response = PvaSearchResponse.read(message);
                searchAnswered(response, serverIn(response, packet.sender()));
            }
        });
    }

    /** The server that a response names, for which a missing address or port is the sender's. */
    static InetSocketAddress serverIn(PvaSearchResponse response, InetSocketAddress sender) {
        InetSocketAddress named = response.server();
        return new InetSocketAddress(
                named.getAddress().isAnyLocalAddress() ? sender.getAddress() : named.getAddress(),
                named.getPort() == 0 ? sender.getPort() : named.getPort());
    }

    void searchAnswered(PvaSearchResponse response, InetSocketAddress server) {
        if (!response.protocol().equals(PvaSearch.TCP)) {
            return;
        }
        if (response.found()) {
            var answer = new SearchReply(server, response.guid());
            response.ids().forEach(id -> found(id, answer));
        } else if (isInBounds(server)) {
            discoveries.forEach(discovery -> discovery.accept(response.guid(), server));
        }
    }

    @Override
    protected Runnable discover(Consumer<InetSocketAddress> servers) {
        var seen = new HashSet<Guid>();
        BiConsumer<Guid, InetSocketAddress> discovery = (guid, server) -> {
            if (seen.size() < MOST_SERVERS && seen.add(guid)) {
                servers.accept(server);
            }
        };
        discoveries.add(discovery);
        var asking = context()
                .loop()
                .scheduleWithFixedDelay(
                        () -> withSocket((socket, to) -> send(socket, to, PvaSearch.MUST_REPLY, List.of())),
                        0,
                        DISCOVERY_PERIOD_MILLIS,
                        TimeUnit.MILLISECONDS);
        return () -> {
            asking.cancel(false);
            discoveries.remove(discovery);
        };
    }

    /**
     * Binds the search port at broadcast addresses only. At any other, the client would take unicast searches away
     * from the host's servers, and be bound to pass them on.
     */
    @Override
    protected void listenForBeacons(Channel socket) {
        var addresses = new ArrayList<>(broadcasts());
        addresses.add(Addresses.LOOPBACK_BROADCAST);
        for (InetAddress address : addresses) {
            if (listenedAt.add(address)) {
                var port = new InetSocketAddress(address, settings().port());
                context()
                        .transport()
                        .openDatagrams(context().loop(), port, true, DatagramHandler.of(this::receiveBeacons))
                        .addListener(opened -> {
                            if (!opened.isSuccess()) {
                                listenedAt.remove(address);
                            }
                        });
            }
        }
    }

    private void receiveBeacons(DatagramPacket packet) {
        Datagrams.read(packet, message -> {
            if (message.command() == PvaCommand.BEACON) {
                beaconsHeard(HEARD_FOR);
                // A server that is new, or whose set of channels is.
                PvaBeacon beacon = PvaBeacon.read(message);
                if (!Objects.equals(changeCounts.put(beacon.guid(), beacon.changeCount()), beacon.changeCount())) {
                    serverAppeared();
                }
            }
        });
        if (changeCounts.size() > MOST_SERVERS) {
            changeCounts.clear();
        }
    }
}
