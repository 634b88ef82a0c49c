package io.kicker.drivers.port.internal;

import io.kicker.channel.Protocol;
import io.kicker.network.Wire;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** One connection's way through a {@link Wire}, which keeps each direction in order. It belongs to the port's loop. */
final class WiredPath {
    private static final int MOST_PIECES = 1 << 16;

    /**
     * A wire hands over whole messages, but a reply's time-out is for its first byte. So the first byte of longer input
     * goes ahead as a message of its own, only to say when the input has begun to arrive.
     */
    private static final int SHORT_BYTES = 32;

    final Wire wire;
    private final Port port;
    private final Wire.Tap tap;
    private final ArrayDeque<Piece> toServer = new ArrayDeque<>();
    private final ArrayDeque<Piece> toClient = new ArrayDeque<>();
    private long heldBytes;

    private static final class Piece {
        final byte[] bytes;
        final Consumer<byte[]> destination;
        boolean hasBegun;
        boolean isReleased;

        Piece(byte[] bytes, Consumer<byte[]> destination) {
            this.bytes = bytes;
            this.destination = destination;
        }
    }

    WiredPath(Port port, Wire wire) {
        this.port = port;
        this.wire = wire;
        tap = wire.open(Protocol.LOCAL, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    /** Says whether there was room for the bytes. */
    boolean carry(Wire.Direction direction, byte[] bytes, Consumer<byte[]> destination) {
        ArrayDeque<Piece> held = held(direction);
        if (held.size() >= MOST_PIECES || heldBytes > port.longestInput()) {
            return false;
        }
        var piece = new Piece(bytes, destination);
        held.add(piece);
        heldBytes += bytes.length;
        ByteBuffer message = ByteBuffer.wrap(bytes).asReadOnlyBuffer();
        if (direction == Wire.Direction.TO_CLIENT && bytes.length > SHORT_BYTES) {
            tap.carry(direction, message.slice(0, 1), () -> port.execute(() -> piece.hasBegun = true));
            message.position(1);
        }
        tap.carry(
                direction,
                message,
                () -> port.execute(() -> {
                    piece.isReleased = true;
                    while (!held.isEmpty() && held.element().isReleased) {
                        deliver(held.remove());
                    }
                }));
        return true;
    }

    /** Whether the next input is partly here. */
    boolean isInputArriving() {
        return !toClient.isEmpty() && toClient.element().hasBegun;
    }

    void deliverAll(Wire.Direction direction) {
        ArrayDeque<Piece> held = held(direction);
        while (!held.isEmpty()) {
            deliver(held.remove());
        }
    }

    private void deliver(Piece piece) {
        heldBytes -= piece.bytes.length;
        piece.destination.accept(piece.bytes);
    }

    private ArrayDeque<Piece> held(Wire.Direction direction) {
        return direction == Wire.Direction.TO_SERVER ? toServer : toClient;
    }

    /** What the instrument sent before it hung up still arrives. */
    void close() {
        toServer.clear();
        deliverAll(Wire.Direction.TO_CLIENT);
        tap.closed();
    }
}
