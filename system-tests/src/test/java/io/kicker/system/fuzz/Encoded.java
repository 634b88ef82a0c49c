package io.kicker.system.fuzz;

import io.kicker.pva.shared.MessageWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Gives the bytes of messages. */
final class Encoded {
    private Encoded() {}

    static byte[] of(Consumer<ByteBuf> messages) {
        ByteBuf bytes = Unpooled.buffer();
        messages.accept(bytes);
        byte[] copy = ByteBufUtil.getBytes(bytes);
        bytes.release();
        return copy;
    }

    static byte[] ofPvaClient(Consumer<MessageWriter> messages) {
        return of(bytes -> messages.accept(MessageWriter.ofClient(() -> bytes)));
    }

    static byte[] ofPvaServer(Consumer<MessageWriter> messages) {
        return of(bytes -> messages.accept(MessageWriter.ofServer(() -> bytes)));
    }

    static byte[] joined(byte[]... parts) {
        var all = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            all.writeBytes(part);
        }
        return all.toByteArray();
    }
}
