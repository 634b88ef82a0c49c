package io.kicker.system.fuzz;

import io.kicker.network.shared.Addresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.function.Consumer;

/** One socket of a {@link MemoryTransport}. */
final class MemorySocket extends EmbeddedChannel {
    /** Whom everything seems to come from. */
    static final InetSocketAddress PEER = new InetSocketAddress(Addresses.LOOPBACK, 40_000);

    private final InetSocketAddress address;

    MemorySocket(InetSocketAddress address, ByteBufAllocator allocator) {
        super(false, false);
        this.address = address;
        config().setAllocator(allocator);
    }

    void open(Consumer<Channel> setUp) {
        setUp.accept(this);
        try {
            register();
            freezeTime();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected SocketAddress localAddress0() {
        return address;
    }

    @Override
    protected SocketAddress remoteAddress0() {
        return PEER;
    }

    void receive(byte[] bytes, int from, int length) {
        if (isOpen() && length > 0) {
            writeInbound(alloc().heapBuffer(length).writeBytes(bytes, from, length));
        }
    }

    void receiveDatagram(byte[] bytes) {
        writeInbound(new DatagramPacket(alloc().heapBuffer(bytes.length).writeBytes(bytes), address, PEER));
    }

    /** All that has been sent since the last call. */
    byte[] sent() {
        var bytes = new ByteArrayOutputStream();
        for (Object message = readOutbound(); message != null; message = readOutbound()) {
            ByteBuf content = message instanceof DatagramPacket packet ? packet.content() : (ByteBuf) message;
            bytes.writeBytes(ByteBufUtil.getBytes(content));
            content.release();
        }
        return bytes.toByteArray();
    }

    /** This socket, able to join multicast groups, from which it then hears nothing. */
    DatagramChannel asDatagramChannel() {
        return (DatagramChannel) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DatagramChannel.class}, (proxy, method, arguments) -> {
                    return switch (method.getName()) {
                        case "joinGroup" -> newSucceededFuture();
                        case "config" -> ignoringSettings(method.getReturnType());
                        case "localAddress" -> address;
                        default -> method.invoke(this, arguments);
                    };
                });
    }

    private Object ignoringSettings(Class<?> configuration) {
        return Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {configuration}, (proxy, method, arguments) -> true);
    }
}
