package io.kicker.pva.shared;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Type;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.net.InetAddress;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Appends messages to an {@link Output}, one at a time: {@link #begin}, the payload, {@link #end}. Types are always
 * sent in full, and messages are never segmented.
 */
public final class MessageWriter {
    private static final int MAPPED_IPV4 = 0xffff;

    /** The status OK, without a message. */
    private static final int PLAIN_OK = 0xff;

    private final Output output;
    private final int direction;
    private final MessageBuffer draft = new MessageBuffer();
    private final RecentStrings recent = new RecentStrings();
    private boolean bigEndian;
    private int command;

    /** Where messages go. */
    public interface Output {
        /** The buffer to append to. It grows as needed. */
        ByteBuf buffer();

        /** The same, where it is known how much is coming. */
        default ByteBuf buffer(int room) {
            return buffer().ensureWritable(room);
        }

        /** Takes over and appends bytes that never change, which lets a connection send them without a copy. */
        default void share(ByteBuf constant) {
            try {
                buffer().writeBytes(constant);
            } finally {
                constant.release();
            }
        }
    }

    private MessageWriter(Output output, int direction) {
        this.output = output;
        this.direction = direction;
    }

    /** Writes a server's messages, little-endian at first. */
    public static MessageWriter ofServer(Output output) {
        return new MessageWriter(output, PvaHeader.FROM_SERVER);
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

    private ByteOrder order() {
        return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    private int flags() {
        return direction | (bigEndian ? PvaHeader.BIG_ENDIAN : 0);
    }

    /** Writes a whole control message. */
    public void control(int controlCommand, int value) {
        output.buffer().writeLongLE(PvaHeader.of(flags() | PvaHeader.CONTROL, controlCommand, value));
    }

    /** Writes a whole reply that has nothing but an OK status, which is too short to be worth a draft. */
    public void success(int replyCommand, int id, int subcommand) {
        int size = Integer.BYTES + 2;
        output.buffer(PvaHeader.SIZE + size)
                .writeLongLE(PvaHeader.of(flags(), replyCommand, size))
                .writeIntLE(bigEndian ? Integer.reverseBytes(id) : id)
                .writeShort(subcommand << Byte.SIZE | PLAIN_OK);
    }

    /** Starts a message. One that was begun and not ended is dropped, and no part of it is ever sent. */
    public MessageWriter begin(int newCommand) {
        command = newCommand;
        draft.clear();
        return this;
    }

    public void end() {
        draft.send(PvaHeader.of(flags(), command, draft.payloadSize()), output, order());
    }

    public MessageWriter writeByte(int value) {
        draft.addByte(value);
        return this;
    }

    public MessageWriter writeShort(int value) {
        return bigEndian
                ? writeByte(value >> 8).writeByte(value)
                : writeByte(value).writeByte(value >> 8);
    }

    public MessageWriter writeInt(int value) {
        draft.addInt(bigEndian ? Integer.reverseBytes(value) : value);
        return this;
    }

    public MessageWriter writeLong(long value) {
        draft.addLong(bigEndian ? Long.reverseBytes(value) : value, Long.BYTES);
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
        writeSize(length).draft.addText(text, length);
        return this;
    }

    public MessageWriter writeBytes(byte[] raw) {
        draft.addBytes(raw);
        return this;
    }

    public MessageWriter writeBytes(ByteBuf raw) {
        return writeBytes(ByteBufUtil.getBytes(raw));
    }

    public MessageWriter writeAddress(InetAddress address) {
        byte[] raw = address.getAddress();
        if (raw.length == 4) {
            writeLong(0).writeShort(0).writeShort(MAPPED_IPV4);
        }
        return writeBytes(raw);
    }

    @SuppressWarnings("EnumOrdinal") // the protocol fixes the order
    public MessageWriter writeStatus(PvaStatus status) {
        if (status.kind() == PvaStatus.Kind.OK && status.message().isEmpty()) {
            return writeByte(PLAIN_OK);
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
        draft.addLong(word, significantBytes(word));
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

    @SuppressWarnings("ReferenceEquality") // comparing the strings would cost as much as encoding them
    void writeStrings(Array strings) {
        RecentStrings.Entry known = recent.find(bigEndian, entry -> entry.strings() == strings);
        if (known != null) {
            writeBytes(known.bytes());
            return;
        }
        int start = draft.position();
        encodeStrings(strings);
        if (draft.position() - start <= RecentStrings.MOST_BYTES) {
            recent.keep(new RecentStrings.Entry(strings, draft.bytesSince(start), bigEndian));
        }
    }

    /** Unlike {@link #writeString} it allocates, since over many strings the JDK's bulk encoder is the faster. */
    private void encodeStrings(Array strings) {
        String previous = "";
        byte[] encoded = {};
        for (int i = 0; i < strings.length(); i++) {
            var text = (String) strings.get(i);
            if (text.isEmpty()) {
                writeByte(0);
                continue;
            } else if (!text.equals(previous)) {
                previous = text;
                encoded = text.getBytes(StandardCharsets.UTF_8);
            }
            writeSize(encoded.length).writeBytes(encoded);
        }
    }

    void writeNumbers(Array array, ScalarType element) {
        draft.addNumbers(array, Math.multiplyExact(array.length(), element.width()), order());
    }
}
