package io.kicker.pva.internal.wire;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Type;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends messages to an {@link Output}, one at a time: {@link #begin}, the payload, {@link #end}. Types are always
 * sent in full, and messages are never segmented.
 */
public final class MessageWriter {
    /** From this size, sending an array from its shared encoding costs less than copying it. */
    private static final int SHARED_ARRAY_BYTES = 32 * 1024;

    private static final int IDLE = -1;
    private static final int MAPPED_IPV4 = 0xffff;

    private final Output output;
    private final int direction;
    private final List<Attachment> attachments = new ArrayList<>();
    private boolean bigEndian;
    private ByteBuf bytes = Unpooled.EMPTY_BUFFER;
    private int start = IDLE;

    /** Where messages go. */
    public interface Output {
        /** The buffer to append to. It grows as needed. */
        ByteBuf buffer();

        /** Appends bytes that never change, which lets a connection send them without a copy. */
        default void share(ByteBuffer constant) {
            buffer().writeBytes(constant);
        }
    }

    /** A large array, and where in the buffer it belongs. */
    private record Attachment(int index, ByteBuffer content) {}

    private MessageWriter(Output output, int direction) {
        this.output = output;
        this.direction = direction;
    }

    /** Writes a server's messages, little-endian at first. */
    public static MessageWriter ofServer(Output output) {
        return new MessageWriter(output, Header.FROM_SERVER);
    }

    /** Writes a client's messages, little-endian at first. */
    public static MessageWriter ofClient(Output output) {
        return new MessageWriter(output, 0);
    }

    /** Sets the byte order of the messages that follow. */
    public MessageWriter order(ByteOrder order) {
        bigEndian = order == ByteOrder.BIG_ENDIAN;
        return this;
    }

    private int flags() {
        return direction | (bigEndian ? Header.BIG_ENDIAN : 0);
    }

    /** Writes a whole control message. */
    public void control(int command, int value) {
        output.buffer().writeLongLE(Header.of(flags() | Header.CONTROL, command, value));
    }

    public MessageWriter begin(int command) {
        bytes = output.buffer();
        start = bytes.writerIndex();
        bytes.writeLongLE(Header.of(flags(), command, 0));
        return this;
    }

    /** Takes back the message that was begun, if there is one. */
    public void abandon() {
        if (start != IDLE) {
            bytes.writerIndex(start);
            attachments.clear();
            start = IDLE;
        }
    }

    public void end() {
        int size = bytes.writerIndex() - start - Header.SIZE;
        if (attachments.isEmpty()) {
            setSize(size);
        } else {
            endWithAttachments(size);
        }
        start = IDLE;
    }

    private void setSize(int size) {
        bytes.setIntLE(start + 4, bigEndian ? Integer.reverseBytes(size) : size);
    }

    private void endWithAttachments(int ownSize) {
        long size = ownSize;
        for (Attachment attachment : attachments) {
            size += attachment.content().remaining();
        }
        if (size > Integer.MAX_VALUE) {
            abandon();
            throw new IllegalArgumentException("a message of " + size + " bytes is too large for pvAccess");
        }
        setSize((int) size);
        int first = attachments.get(0).index();
        int last = bytes.writerIndex();
        byte[] between = ByteBufUtil.getBytes(bytes, first, last - first);
        bytes.writerIndex(first);
        for (int i = 0; i < attachments.size(); i++) {
            int from = attachments.get(i).index();
            int to = i + 1 < attachments.size() ? attachments.get(i + 1).index() : last;
            output.share(attachments.get(i).content());
            if (to > from) {
                output.buffer().writeBytes(between, from - first, to - from);
            }
        }
        attachments.clear();
    }

    public MessageWriter writeByte(int value) {
        bytes.writeByte(value);
        return this;
    }

    public MessageWriter writeShort(int value) {
        bytes.writeShortLE(bigEndian ? Short.reverseBytes((short) value) : value);
        return this;
    }

    public MessageWriter writeInt(int value) {
        bytes.writeIntLE(bigEndian ? Integer.reverseBytes(value) : value);
        return this;
    }

    public MessageWriter writeLong(long value) {
        bytes.writeLongLE(bigEndian ? Long.reverseBytes(value) : value);
        return this;
    }

    public MessageWriter writeFloat(float value) {
        return writeInt(Float.floatToRawIntBits(value));
    }

    public MessageWriter writeDouble(double value) {
        return writeLong(Double.doubleToRawLongBits(value));
    }

    /** An integer or boolean type's value, cut to its width. */
    public MessageWriter writeInteger(ScalarType type, long value) {
        return switch (type.width()) {
            case 1 -> writeByte((int) value);
            case 2 -> writeShort((int) value);
            case 4 -> writeInt((int) value);
            default -> writeLong(value);
        };
    }

    /** A size, or -1 for "none". */
    public MessageWriter writeSize(int size) {
        return size < 0xfe ? writeByte(size) : writeByte(0xfe).writeInt(size);
    }

    public MessageWriter writeString(String text) {
        if (text.isEmpty()) {
            return writeByte(0);
        }
        int length = ByteBufUtil.utf8Bytes(text);
        writeSize(length);
        ByteBufUtil.reserveAndWriteUtf8(bytes, text, length);
        return this;
    }

    public MessageWriter writeBytes(byte[] raw) {
        bytes.writeBytes(raw);
        return this;
    }

    public MessageWriter writeBytes(ByteBuf raw) {
        bytes.writeBytes(raw, raw.readerIndex(), raw.readableBytes());
        return this;
    }

    public MessageWriter writeAddress(InetAddress address) {
        byte[] raw = address.getAddress();
        if (raw.length == 4) {
            bytes.writeLong(0).writeInt(MAPPED_IPV4);
        }
        return writeBytes(raw);
    }

    @SuppressWarnings("EnumOrdinal") // the protocol fixes the order
    public MessageWriter writeStatus(Status status) {
        if (status.kind() == Status.Kind.OK && status.message().isEmpty()) {
            return writeByte(0xff);
        }
        return writeByte(status.kind().ordinal()).writeString(status.message()).writeString("");
    }

    public MessageWriter writeChangeSet(ChangeSet changes) {
        long[] words = changes.toWords();
        if (words.length == 0) {
            return writeSize(0);
        }
        long last = words[words.length - 1];
        writeSize(8 * (words.length - 1) + significantBytes(last));
        for (int i = 0; i < words.length - 1; i++) {
            writeLong(words[i]);
        }
        return writeLastWord(last);
    }

    /** A bit set of at most 64 bits. */
    public MessageWriter writeBits(long bits) {
        return writeSize(significantBytes(bits)).writeLastWord(bits);
    }

    private static int significantBytes(long word) {
        return 8 - Long.numberOfLeadingZeros(word) / 8;
    }

    private MessageWriter writeLastWord(long word) {
        if (significantBytes(word) == 8) {
            return writeLong(word);
        }
        for (long rest = word; rest != 0; rest >>>= 8) {
            writeByte((int) rest);
        }
        return this;
    }

    /** A type description, or the null type. */
    public MessageWriter writeType(@Nullable Type type) {
        PvDataEncoder.type(this, type);
        return this;
    }

    /** A whole value, which must be of the type. */
    public MessageWriter writeValue(Type type, Object value) {
        PvDataEncoder.value(this, type, value);
        return this;
    }

    public MessageWriter writeArray(Array array) {
        PvDataEncoder.array(this, array);
        return this;
    }

    /** The marked fields of a structure, without the bit set itself. */
    public MessageWriter writePartial(Structure value, ChangeSet marked) {
        PvDataEncoder.partial(this, value, marked, 0);
        return this;
    }

    /** A type and then its value, as a pvRequest or a call's argument is sent. */
    public MessageWriter writeTypedStructure(Structure value) {
        return writeType(value.type()).writeValue(value.type(), value);
    }

    void writeNumbers(Array array, ScalarType element) {
        int size = Math.multiplyExact(array.length(), element.width());
        ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        if (size >= SHARED_ARRAY_BYTES) {
            attachments.add(new Attachment(bytes.writerIndex(), array.asBytes(order)));
        } else if (size > 0) {
            int index = bytes.ensureWritable(size).writerIndex();
            array.writeTo(bytes.nioBuffer(index, size).order(order));
            bytes.writerIndex(index + size);
        }
    }
}
