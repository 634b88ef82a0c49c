package io.kicker.services.recsync.internal;

import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A receiver's datagram: where to connect, and the key to greet it with. */
public record Announcement(InetSocketAddress server, int key) {
    public static final int BYTES = 16;

    /** As the address, it means that of the datagram's sender. */
    private static final int SENDER = -1;

    /** Announces a port of the host that sends it. */
    public static byte[] encode(int port, int key) {
        return ByteBuffer.allocate(BYTES)
                .putInt(RecSync.MAGIC << 16)
                .putInt(SENDER)
                .putInt(port << 16)
                .putInt(key)
                .array();
    }

    /** Null if the datagram is something else. */
    public static @Nullable Announcement decode(DatagramPacket packet) throws UnknownHostException {
        ByteBuffer in = ByteBuffer.wrap(packet.getData());
        if (packet.getLength() < BYTES || in.getShort(0) != RecSync.MAGIC || in.get(2) != 0) {
            return null;
        }
        InetAddress host = in.getInt(4) == SENDER
                ? packet.getAddress()
                : InetAddress.getByAddress(Arrays.copyOfRange(packet.getData(), 4, 8));
        return new Announcement(new InetSocketAddress(host, Short.toUnsignedInt(in.getShort(8))), in.getInt(12));
    }
}
