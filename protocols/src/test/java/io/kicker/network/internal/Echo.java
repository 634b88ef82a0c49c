package io.kicker.network.internal;

import io.kicker.network.Network;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A server of a toy protocol, whose messages are a four-byte length and some text. It sends each one back. */
final class Echo extends ServerConnection {
    static final Framing FRAMING =
            (in, index, available) -> available < 4 ? Framing.UNKNOWN : 4 + in.getUnsignedInt(index);

    final List<Integer> lengthsSeen = new ArrayList<>();

    Echo() {
        this(resources(Map.of()));
    }

    Echo(ServerResources resources) {
        super(FRAMING, resources);
    }

    static ServerResources resources(Map<String, String> variables) {
        return ServerResources.of(Network.local(variables).settings());
    }

    @Override
    protected void onMessage(ByteBuf message) {
        lengthsSeen.add(message.readableBytes() - 4);
        if (message.readableBytes() < 1000) {
            out(message.readableBytes()).writeBytes(message);
        }
    }

    static ByteBuf messages(String... texts) {
        ByteBuf bytes = Unpooled.buffer();
        for (String text : texts) {
            bytes.writeInt(text.length()).writeCharSequence(text, StandardCharsets.US_ASCII);
        }
        return bytes;
    }

    static List<String> replies(EmbeddedChannel socket) {
        socket.runPendingTasks();
        var texts = new ArrayList<String>();
        for (ByteBuf bytes = socket.readOutbound(); bytes != null; bytes = socket.readOutbound()) {
            while (bytes.isReadable()) {
                texts.add(bytes.readCharSequence(bytes.readInt(), StandardCharsets.US_ASCII)
                        .toString());
            }
            bytes.release();
        }
        return texts;
    }

    static void setClientReads(EmbeddedChannel socket, boolean reads) {
        socket.unsafe().outboundBuffer().setUserDefinedWritability(2, reads);
        socket.runPendingTasks();
    }
}
