package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.network.internal.DatagramHandler;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the searches of each datagram with one datagram of hits. Misses and nonsense get no answer. */
final class CaSearchResponder extends DatagramHandler {
    private static final Logger LOG = LoggerFactory.getLogger(CaSearchResponder.class);

    /** With one more hit, a reply still fits an Ethernet frame. */
    private static final int FULL_REPLY = 1400;

    private final Source source;
    private final int longestName;
    private final Set<InetAddress> ignored;
    private final int tcpPort;
    private final CaHeader header = new CaHeader();

    @SuppressWarnings("NullAway.Init") // Netty calls handlerAdded before anything else
    private ChannelHandlerContext replies;

    CaSearchResponder(Source source, int longestName, Set<InetAddress> ignored, int tcpPort) {
        this.source = source;
        this.longestName = longestName;
        this.ignored = ignored;
        this.tcpPort = tcpPort;
    }

    /** A handler for another socket on the same event loop, whose searches are answered from this one. */
    ChannelHandler relay() {
        return DatagramHandler.of(packet -> channelRead0(replies, packet));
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
            if (header.command() == CaCommand.VERSION) {
                sequence = header.parameter1();
            } else if (header.command() == CaCommand.SEARCH && isHit(source, longestName, in, header)) {
                if (reply == null) {
                    reply = replies.alloc().buffer(FULL_REPLY + CaHeader.EXTENDED_SIZE);
                    CaMessages.writeVersion(reply, sequence);
                }
                CaHeader.write(reply, CaCommand.SEARCH, 8, tcpPort, 0, CaCommand.SENDERS_ADDRESS, header.parameter2());
                reply.writeShort(CaCommand.MINOR_VERSION).writeZero(6);
                if (reply.readableBytes() >= FULL_REPLY) {
                    send(replies.channel(), packet.sender(), reply);
                    reply = null;
                }
            }
        }
        if (reply != null) {
            send(replies.channel(), packet.sender(), reply);
        }
    }

    /** Whether a SEARCH, over UDP or TCP, is for one of the source's channels. */
    static boolean isHit(Source source, int longestName, ByteBuf in, CaHeader search) {
        if (search.payloadSize() > CaHeader.padded(longestName + 1)) {
            return false;
        }
        String name = CaMessages.readName(in, search);
        try {
            return source.has(name, Protocol.CA);
        } catch (RuntimeException e) {
            LOG.debug("The search for {} failed", Printable.quote(name), e);
            return false;
        }
    }
}
