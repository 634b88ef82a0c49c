package io.kicker.pva.shared;

import io.kicker.network.internal.SharedEncodings;
import io.kicker.pvdata.Array;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A message while it is being written. Its fields are collected in a plain array and copied out in one step, which
 * costs less than a checked write to the socket's buffer for each. Long arrays stay where they are until then.
 */
final class MessageBuffer {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int USUAL_BYTES = 512;
    private static final int KEPT_BYTES = 16 << 10;
    private static final int MOST_BYTES = Integer.MAX_VALUE - 64;

    /** From this size, an array is copied once rather than twice. */
    private static final int ATTACHED_BYTES = 256;

    /** From this size, sending an array from its shared encoding costs less than copying it. */
    private static final int SHARED_BYTES = 128 << 10;

    private final List<Attachment> attachments = new ArrayList<>();
    private byte[] bytes = new byte[USUAL_BYTES];
    private int length = PvaHeader.SIZE;
    private long attachedBytes;

    /** An array of numbers, and where in the draft it belongs. */
    private record Attachment(int index, Array numbers, int size) {}

    void clear() {
        length = PvaHeader.SIZE;
        if (attachedBytes != 0 || bytes.length > KEPT_BYTES) {
            attachments.clear();
            attachedBytes = 0;
            bytes = bytes.length > KEPT_BYTES ? new byte[USUAL_BYTES] : bytes;
        }
    }

    int payloadSize() {
        return checked(length + attachedBytes) - PvaHeader.SIZE;
    }

    /** Where the next byte goes. */
    int position() {
        return length;
    }

    /** A copy of what has been added since a position, which must not include an attached array. */
    byte[] bytesSince(int position) {
        return Arrays.copyOfRange(bytes, position, length);
    }

    void addByte(int value) {
        room(1)[length++] = (byte) value;
    }

    void addInt(int littleEndian) {
        INTS.set(room(Integer.BYTES), length, littleEndian);
        length += Integer.BYTES;
    }

    /** The lowest {@code count} bytes of a word. */
    void addLong(long littleEndian, int count) {
        LONGS.set(room(Long.BYTES), length, littleEndian);
        length += count;
    }

    void addBytes(byte[] raw) {
        System.arraycopy(raw, 0, room(raw.length), length, raw.length);
        length += raw.length;
    }

    void addText(String text, int utf8Length) {
        if (utf8Length != text.length()) {
            ByteBufUtil.reserveAndWriteUtf8(
                    Unpooled.wrappedBuffer(room(utf8Length)).writerIndex(length), text, utf8Length);
        } else {
            byte[] target = room(utf8Length);
            for (int i = 0; i < utf8Length; i++) {
                char next = text.charAt(i);
                target[length + i] = (byte) (next < 0x80 ? next : '?'); // half of a surrogate pair
            }
        }
        length += utf8Length;
    }

    void addNumbers(Array numbers, int size, ByteOrder order) {
        if (size >= ATTACHED_BYTES) {
            attachments.add(new Attachment(length, numbers, size));
            attachedBytes += size;
        } else {
            numbers.writeTo(ByteBuffer.wrap(room(size), length, size).order(order));
            length += size;
        }
    }

    private byte[] room(int count) {
        if (count > bytes.length - length) {
            grow(count);
        }
        return bytes;
    }

    private void grow(int count) {
        int needed = checked((long) length + count);
        bytes = Arrays.copyOf(bytes, (int) Math.min(MOST_BYTES, Math.max(needed, 2L * bytes.length)));
    }

    private static int checked(long size) {
        if (size > MOST_BYTES) {
            throw new IllegalArgumentException("a message of " + size + " bytes is too large for pvAccess");
        }
        return (int) size;
    }

    void send(long header, MessageWriter.Output output, ByteOrder order) {
        LONGS.set(bytes, 0, header);
        if (attachedBytes == 0) {
            output.buffer(length).writeBytes(bytes, 0, length);
        } else {
            sendWithAttachments(output, order);
        }
        clear();
    }

    private void sendWithAttachments(MessageWriter.Output output, ByteOrder order) {
        int sent = 0;
        for (Attachment attachment : attachments) {
            int count = attachment.index() - sent;
            if (attachment.size() >= SHARED_BYTES) {
                output.buffer(count).writeBytes(bytes, sent, count);
                output.share(SharedEncodings.OF_PROCESS.retain(attachment.numbers(), order));
            } else {
                ByteBuf out = output.buffer(count + attachment.size()).writeBytes(bytes, sent, count);
                attachment
                        .numbers()
                        .writeTo(out.nioBuffer(out.writerIndex(), attachment.size())
                                .order(order));
                out.writerIndex(out.writerIndex() + attachment.size());
            }
            sent += count;
        }
        if (sent < length) {
            output.buffer(length - sent).writeBytes(bytes, sent, length - sent);
        }
    }
}
