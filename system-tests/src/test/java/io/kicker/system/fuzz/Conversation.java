package io.kicker.system.fuzz;

import io.kicker.ca.shared.CaFraming;
import io.kicker.channel.Protocol;
import io.kicker.network.internal.Framing;
import io.kicker.network.internal.MalformedException;
import io.kicker.pva.shared.PvaHeader;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.time.Duration;

/**
 * What each side of a connection says, as a fuzzer's input. Its first byte says how the rest arrives: a message at a
 * time if it is zero, and otherwise in pieces whose length is its square.
 */
final class Conversation {
    private static final int TURNS = 40;

    private final ByteArrayOutputStream requests = new ByteArrayOutputStream();
    private final ByteArrayOutputStream replies = new ByteArrayOutputStream();

    /** Records Kicker's client at work on one of the IOC's channels. */
    Conversation(Protocol protocol, String name) {
        requests.write(0);
        replies.write(0);
        try (var ioc = new MemoryIoc();
                var client = new MemoryClient(protocol, name)) {
            MemorySocket near = client.connect();
            MemorySocket far = ioc.accept(protocol);
            for (int turn = 0; turn < TURNS; turn++) {
                replies.writeBytes(pass(far, near, client.transport(), protocol));
                requests.writeBytes(pass(near, far, ioc.transport(), protocol));
                ioc.advance(Duration.ofMillis(100));
            }
        }
    }

    private static byte[] pass(MemorySocket from, MemorySocket to, MemoryTransport receiver, Protocol protocol) {
        byte[] bytes = from.sent();
        deliver(bytes, 0, 0, to, receiver, protocol);
        return bytes;
    }

    byte[] requests() {
        return requests.toByteArray();
    }

    byte[] replies() {
        return replies.toByteArray();
    }

    /** Plays one side to a socket. */
    static void play(byte[] input, MemorySocket socket, MemoryTransport transport, Protocol protocol) {
        if (input.length > 0) {
            deliver(input, 1, input[0] * input[0], socket, transport, protocol);
        }
    }

    private static void deliver(
            byte[] bytes, int from, int piece, MemorySocket socket, MemoryTransport transport, Protocol protocol) {
        Framing framing = protocol == Protocol.CA ? CaFraming.INSTANCE : PvaHeader.FRAMING;
        ByteBuf all = Unpooled.wrappedBuffer(bytes);
        for (int at = from; at < bytes.length && socket.isOpen(); ) {
            int length = (int) Math.min(bytes.length - at, piece > 0 ? piece : messageLength(framing, all, at));
            socket.receive(bytes, at, length);
            transport.settle();
            at += length;
        }
    }

    private static long messageLength(Framing framing, ByteBuf all, int at) {
        try {
            long length = framing.messageLength(all, at, all.writerIndex() - at);
            return length == Framing.UNKNOWN ? Long.MAX_VALUE : length;
        } catch (MalformedException e) {
            return Long.MAX_VALUE;
        }
    }
}
