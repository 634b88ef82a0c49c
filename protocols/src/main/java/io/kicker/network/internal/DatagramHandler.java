package io.kicker.network.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Reads a UDP socket. Anyone may send anything there, so a fault costs only its datagram. */
public abstract class DatagramHandler extends SimpleChannelInboundHandler<DatagramPacket> {
    public static DatagramHandler of(Consumer<DatagramPacket> receiver) {
        return new DatagramHandler() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
                receiver.accept(packet);
            }
        };
    }

    /** Takes over a datagram and sends it, or drops it if the socket is behind. */
    @SuppressWarnings("FutureReturnValueIgnored") // any datagram may be lost, and the protocols repeat them
    public static void send(Channel socket, InetSocketAddress to, ByteBuf datagram) {
        if (socket.isWritable()) {
            socket.writeAndFlush(new DatagramPacket(datagram, to));
        } else {
            datagram.release();
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LoggerFactory.getLogger(getClass()).debug("Dropped a datagram", cause);
    }
}
