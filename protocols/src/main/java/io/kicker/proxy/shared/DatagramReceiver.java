package io.kicker.proxy.shared;

import io.kicker.network.shared.Addresses;
import io.kicker.network.shared.Transport;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Hands over a socket's datagrams, and survives the malformed ones. */
final class DatagramReceiver extends SimpleChannelInboundHandler<DatagramPacket> {
    private final Consumer<DatagramPacket> consumer;

    DatagramReceiver(Consumer<DatagramPacket> consumer) {
        this.consumer = consumer;
    }

    /** A socket to search a host from, which hears that host alone. */
    static Channel facing(InetSocketAddress host, Transport transport, EventLoop loop, Consumer<DatagramPacket> replies)
            throws IOException {
        boolean loopback = host.getAddress().isLoopbackAddress();
        var own = new InetSocketAddress(loopback ? Addresses.LOOPBACK : Addresses.WILDCARD, 0);
        return transport.bindDatagrams(loop, own, false, new DatagramReceiver(packet -> {
            if (loopback || packet.sender().getAddress().equals(host.getAddress())) {
                replies.accept(packet);
            }
        }));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        consumer.accept(packet);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LoggerFactory.getLogger(DatagramReceiver.class).debug("Dropped a datagram", cause);
    }
}
