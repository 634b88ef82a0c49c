package io.kicker.proxy.shared;

import io.kicker.ca.shared.CaFraming;
import io.kicker.channel.Protocol;
import io.kicker.network.Wire;
import io.kicker.network.internal.Framing;
import io.kicker.network.internal.MalformedException;
import io.kicker.network.internal.ReadGate;
import io.kicker.network.internal.TcpConnection;
import io.kicker.network.internal.WireHandler;
import io.kicker.pva.shared.PvaHeader;
import io.kicker.text.Printable;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.net.InetSocketAddress;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes what one socket reads to another on the same loop, and stops reading that one while this cannot write. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write arrives at exceptionCaught
final class Relay extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

    private final Channel other;

    private Relay(Channel other) {
        this.other = other;
    }

    /** Connects a new client to a server, through the wire. */
    static void start(ProxyListeners routes, Channel client, InetSocketAddress server) {
        ProxyListeners.Context context = routes.context;
        Framing framing = routes.protocol == Protocol.CA ? CaFraming.INSTANCE : PvaHeader.FRAMING;
        ReadGate.set(client, ReadGate.CONNECTION, true);
        ChannelFuture connecting = context.transport()
                .connect(
                        client.eventLoop(),
                        server,
                        socket -> socket.pipeline().addLast(new Replies(routes, framing), new Relay(client)));
        // An attempt that failed at once may have no socket behind it, which cannot even be closed.
        if (connecting.cause() == null) {
            Wire.Tap tap = context.wire().open(routes.protocol, (InetSocketAddress) client.remoteAddress());
            client.pipeline()
                    .addLast(new WireHandler(tap, framing, context.settings().get(TcpConnection.MESSAGE_BYTES)))
                    .addLast(new Relay(connecting.channel()));
        }
        connecting.addListener(connected -> {
            if (connected.isSuccess()) {
                ReadGate.set(client, ReadGate.CONNECTION, false);
            } else {
                LOG.warn("Cannot reach the IOC: {}", connected.cause().getMessage());
                client.close();
            }
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        other.write(message, other.voidPromise());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        other.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        ReadGate.set(other, ReadGate.CONNECTION, !context.channel().isWritable());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        other.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing {}: {}", context.channel().remoteAddress(), Printable.of(cause.toString()));
        context.close();
    }

    /** Cuts a server's stream into messages, because a server also answers searches over TCP. */
    private static final class Replies extends ByteToMessageDecoder {
        private final ProxyListeners routes;
        private final Framing framing;

        Replies(ProxyListeners routes, Framing framing) {
            this.routes = routes;
            this.framing = framing;
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
            long length = framing.messageLength(in, in.readerIndex(), in.readableBytes());
            if (length > routes.context.settings().get(TcpConnection.MESSAGE_BYTES)) {
                throw new MalformedException("a message of " + length + " bytes is over the limit");
            } else if (length != Framing.UNKNOWN && length <= in.readableBytes()) {
                ByteBuf message = in.readSlice((int) length);
                out.add(
                        routes.protocol == Protocol.CA
                                ? CaSearches.redirected(message, routes)
                                : PvaSearches.redirected(message, routes));
            }
        }
    }
}
