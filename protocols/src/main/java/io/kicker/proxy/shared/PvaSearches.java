package io.kicker.proxy.shared;

import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.kicker.pva.shared.Datagrams;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaSearch;
import io.kicker.pva.shared.PvaSearchPort;
import io.kicker.pva.shared.PvaSearchResponse;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Relays pvAccess searches, and makes their replies name the proxy. */
final class PvaSearches implements PvaSearchPort.Listener {
    private final ProxyListeners routes;
    private final InetSocketAddress target;
    private final PendingSearches<Asked> pending = new PendingSearches<>();
    private final Channel servers;

    private record Asked(InetSocketAddress replyTo, int sequence, Channel socket, ByteOrder order) {}

    private PvaSearches(Transport transport, EventLoop loop, ProxyListeners routes, int targetPort) throws IOException {
        this.routes = routes;
        target = new InetSocketAddress(routes.context.target(), targetPort);
        servers = routes.searchSocket(transport, loop, packet -> Datagrams.read(packet, this::answer));
    }

    /** Returns the port that it listens on. */
    static int start(Transport transport, ProxyListeners routes, int ownPort, int targetPort) throws IOException {
        EventLoop loop = transport.loops().next();
        var searches = new PvaSearches(transport, loop, routes, targetPort);
        return PvaSearchPort.open(transport, loop, List.of(routes.context.listenAt()), ownPort, searches)
                .port();
    }

    @Override
    public void search(PvaSearch search, InetAddress self, Channel socket, ByteOrder order) {
        // The reply address is the proxy's own, or the IOC would answer the client directly.
        var passedOn = new PvaSearch(
                pending.add(new Asked(search.replyTo(), search.sequence(), socket, order)),
                (search.flags() & PvaSearch.MUST_REPLY) | PvaSearch.UNICAST,
                new InetSocketAddress(Addresses.WILDCARD, ((InetSocketAddress) servers.localAddress()).getPort()),
                search.protocols().contains(PvaSearch.TCP) ? List.of(PvaSearch.TCP) : List.of(),
                search.names());
        Datagrams.sendAsClient(servers, target, passedOn::write);
    }

    private void answer(MessageReader message) {
        if (message.command() == PvaCommand.SEARCH_RESPONSE) {
            PvaSearchResponse response = PvaSearchResponse.read(message);
            Asked asked = pending.get(response.sequence());
            if (asked != null) {
                redirected(response, asked.sequence(), routes)
                        .ifPresent(own -> Datagrams.sendAsServer(
                                asked.socket(), asked.replyTo(), out -> own.write(out.order(asked.order()))));
            }
        }
    }

    /** What to pass on, with a reference of its own, for a message that a server sent over TCP. */
    static ByteBuf redirected(ByteBuf message, ProxyListeners routes) {
        MessageReader in = new MessageReader().open(message, 0);
        if (in.isControl() || in.command() != PvaCommand.SEARCH_RESPONSE) {
            return message.retain();
        }
        PvaSearchResponse response = PvaSearchResponse.read(in);
        ByteBuf out = Unpooled.buffer();
        redirected(response, response.sequence(), routes)
                .ifPresent(own -> own.write(MessageWriter.ofServer(() -> out).order(in.order())));
        return out;
    }

    private static Optional<PvaSearchResponse> redirected(
            PvaSearchResponse response, int sequence, ProxyListeners routes) {
        int serverPort = response.server().getPort();
        // Port 0 means the connection that the reply came on.
        OptionalInt port = serverPort == 0 ? OptionalInt.of(0) : routes.find(serverPort);
        if (port.isEmpty() || !response.protocol().equals(PvaSearch.TCP)) {
            return Optional.empty();
        }
        var own = new InetSocketAddress(Addresses.WILDCARD, port.getAsInt());
        return Optional.of(
                new PvaSearchResponse(response.guid(), sequence, own, PvaSearch.TCP, response.found(), response.ids()));
    }
}
