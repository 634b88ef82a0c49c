package io.kicker.ca.internal.server;

import io.kicker.ca.internal.wire.Command;
import io.kicker.ca.internal.wire.Header;
import io.kicker.ca.internal.wire.Messages;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.network.internal.Limits;
import io.kicker.network.internal.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the searches of each datagram with one datagram of hits. Misses and nonsense get no answer. */
final class SearchResponder extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final Logger LOG = LoggerFactory.getLogger(SearchResponder.class);

    /** With one more hit, a reply still fits an Ethernet frame. */
    private static final int FULL_REPLY = 1400;

    private final Source source;
    private final Limits limits;
    private final Set<InetAddress> ignored;
    private final int tcpPort;
    private final Header header = new Header();

    @SuppressWarnings("NullAway.Init") // Netty calls handlerAdded before anything else
    private ChannelHandlerContext replies;

    SearchResponder(Source source, Limits limits, Set<InetAddress> ignored, int tcpPort) {
        this.source = source;
        this.limits = limits;
        this.ignored = ignored;
        this.tcpPort = tcpPort;
    }

    /** A handler for another socket on the same event loop, whose searches are answered from this one. */
    ChannelHandler relay() {
        return new SimpleChannelInboundHandler<DatagramPacket>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
                SearchResponder.this.channelRead0(context, packet);
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                SearchResponder.this.exceptionCaught(context, cause);
            }
        };
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        replies = context;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        if (ignored.contains(packet.sender().getAddress())) {
            return;
        }
        ByteBuf in = packet.content();
        ByteBuf reply = null;
        int sequence = 0;
        while (header.next(in)) {
            if (header.command() == Command.VERSION) {
                sequence = header.parameter1();
            } else if (header.command() == Command.SEARCH && isHit(source, limits, in, header)) {
                if (reply == null) {
                    reply = replies.alloc().buffer(FULL_REPLY + Header.EXTENDED_SIZE);
                    Messages.writeVersion(reply, sequence);
                }
                Header.write(reply, Command.SEARCH, 8, tcpPort, 0, Command.SENDERS_ADDRESS, header.parameter2());
                reply.writeShort(Command.MINOR_VERSION).writeZero(6);
                if (reply.readableBytes() >= FULL_REPLY) {
                    send(reply, packet.sender());
                    reply = null;
                }
            }
        }
        if (reply != null) {
            send(reply, packet.sender());
        }
    }

    /** Whether a SEARCH, over UDP or TCP, is for one of the source's channels. */
    static boolean isHit(Source source, Limits limits, ByteBuf in, Header search) {
        if (search.payloadSize() > Header.padded(limits.nameBytes() + 1)) {
            return false;
        }
        String name = Messages.readName(in, search);
        try {
            return source.has(name, Protocol.CA);
        } catch (RuntimeException e) {
            LOG.debug("The search for {} failed", Printable.quote(name), e);
            return false;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the client searches again
    private void send(ByteBuf reply, InetSocketAddress client) {
        if (replies.channel().isWritable()) {
            replies.writeAndFlush(new DatagramPacket(reply, client));
        } else {
            reply.release();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Dropped a search", cause);
    }
}
