package io.kicker.proxy.shared;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.network.shared.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.OptionalInt;

/** Relays Channel Access searches, and makes their replies name the proxy. */
final class CaSearches {
    private final ProxyListeners routes;
    private final InetSocketAddress target;
    private final PendingSearches<Asked> pending = new PendingSearches<>();
    private final CaHeader header = new CaHeader();
    private final Channel clients;
    private final Channel servers;

    private record Asker(InetSocketAddress address, int sequence) {}

    private record Asked(Asker asker, int id) {}

    CaSearches(Transport transport, ProxyListeners routes, int ownPort, int targetPort) throws IOException {
        this.routes = routes;
        target = new InetSocketAddress(routes.context.target(), targetPort);
        EventLoop loop = transport.loops().next();
        servers = routes.searchSocket(transport, loop, this::answer);
        var own = new InetSocketAddress(routes.context.listenAt(), ownPort);
        clients = transport.bindDatagrams(loop, own, false, DatagramHandler.of(this::ask));
    }

    int port() {
        return ((InetSocketAddress) clients.localAddress()).getPort();
    }

    private void ask(DatagramPacket packet) {
        ByteBuf in = packet.content();
        ByteBuf out = Unpooled.buffer();
        CaMessages.writeVersion(out, 0);
        var asker = new Asker(packet.sender(), 0);
        while (header.next(in)) {
            if (header.command() == CaCommand.VERSION) {
                asker = new Asker(packet.sender(), header.parameter1());
            } else if (header.command() == CaCommand.SEARCH) {
                int id = pending.add(new Asked(asker, header.parameter2()));
                CaMessages.writeSearch(out, CaMessages.readName(in, header), id);
            }
        }
        if (out.readableBytes() > CaHeader.SIZE) {
            DatagramHandler.send(servers, target, out);
        }
    }

    private void answer(DatagramPacket packet) {
        ByteBuf in = packet.content();
        var replies = new LinkedHashMap<Asker, ByteBuf>();
        while (header.next(in)) {
            Asked asked = header.command() == CaCommand.SEARCH ? pending.get(header.parameter2()) : null;
            OptionalInt port = asked == null ? OptionalInt.empty() : routes.find(header.dataType());
            if (asked != null && port.isPresent()) {
                ByteBuf out = replies.computeIfAbsent(asked.asker(), CaSearches::newReply);
                writeHit(out, in, header, port.getAsInt(), asked.id());
            }
        }
        replies.forEach((asker, out) -> DatagramHandler.send(clients, asker.address(), out));
    }

    private static ByteBuf newReply(Asker asker) {
        ByteBuf out = Unpooled.buffer();
        CaMessages.writeVersion(out, asker.sequence());
        return out;
    }

    /** What to pass on, with a reference of its own, for a message that a server sent over TCP. */
    static ByteBuf redirected(ByteBuf message, ProxyListeners routes) {
        CaHeader header = new CaHeader().read(message, 0);
        if (header.command() != CaCommand.SEARCH) {
            return message.retain();
        }
        ByteBuf out = Unpooled.buffer();
        routes.find(header.dataType()).ifPresent(port -> writeHit(out, message, header, port, header.parameter2()));
        return out;
    }

    private static void writeHit(ByteBuf out, ByteBuf in, CaHeader hit, int port, int id) {
        CaHeader.write(out, CaCommand.SEARCH, hit.payloadSize(), port, hit.count(), CaCommand.SENDERS_ADDRESS, id);
        out.writeBytes(in, hit.payloadIndex(), hit.payloadSize());
    }
}
