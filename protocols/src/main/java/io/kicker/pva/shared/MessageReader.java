package io.kicker.pva.shared;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.network.internal.MalformedException;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Type;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one message at a time, in that message's byte order. One reader serves one connection, whose type
 * cache it keeps. Every length is checked before anything is allocated for it, and every fault is a
 * {@link MalformedException}.
 */
public final class MessageReader {
    private static final Limit PARTS = Limit.ofHeap("EPICS_KICKER_MAX_MESSAGE_VALUES", 128, Long.MAX_VALUE);

    private static final int PARTS_PER_BYTE = 8;

    private static final int STRING_WINDOW = 2048;
    private static final int LONGEST_BIT_SET = 1 << 20;

    private final TypeReader types;
    private final ValueReader values;
    private final Settings settings;
    private final RecentStrings recent = new RecentStrings();
    private final long mostParts;

    /** A message may decode to this many values and type nodes, and a few more for each of its bytes. */
    private final long freeParts;

    private ByteBuf bytes = Unpooled.EMPTY_BUFFER;
    private long header;
    private boolean bigEndian;
    private int start;
    private int position;
    private int end;
    private long partsSpent;
    private boolean usedTypeCache;

    /** For messages outside a server's or client's connections. */
    public MessageReader() {
        this(Settings.ofProcess());
    }

    MessageReader(Settings settings) {
        this.settings = settings;
        mostParts = settings.getLong(PARTS);
        freeParts = 2L * settings.get(TypeReader.FIELDS);
        types = new TypeReader(this, settings);
        values = new ValueReader(this, types);
    }

    public Settings settings() {
        return settings;
    }

    /** Moves to the frame at an index, which must be all there. The buffer's own indexes are left alone. */
    public MessageReader open(ByteBuf buffer, int index) {
        long frameHeader = buffer.getLongLE(index);
        long size = PvaHeader.payloadSize(frameHeader);
        if (size > buffer.writerIndex() - index - PvaHeader.SIZE) {
            throw new MalformedException("a message of " + size + " bytes is cut short");
        }
        return open(frameHeader, buffer, index + PvaHeader.SIZE, (int) size);
    }

    @SuppressWarnings("ReferenceEquality")
    MessageReader open(long messageHeader, ByteBuf buffer, int index, int size) {
        if (bytes != buffer) { // Storing a reference costs a GC barrier, and a batch shares one buffer.
            bytes = buffer;
        }
        header = messageHeader;
        bigEndian = (PvaHeader.flags(header) & PvaHeader.BIG_ENDIAN) != 0;
        start = index;
        position = index;
        end = index + size;
        partsSpent = 0;
        usedTypeCache = false;
        return this;
    }

    /** Lets go of the buffer. */
    void detach() {
        open(header, Unpooled.EMPTY_BUFFER, 0, 0);
    }

    long header() {
        return header;
    }

    public int command() {
        return PvaHeader.command(header);
    }

    public int version() {
        return PvaHeader.version(header);
    }

    public boolean isControl() {
        return (PvaHeader.flags(header) & PvaHeader.CONTROL) != 0;
    }

    /** What a control message carries in place of a size. */
    public int controlValue() {
        return PvaHeader.sizeField(header);
    }

    public boolean isFromServer() {
        return (PvaHeader.flags(header) & PvaHeader.FROM_SERVER) != 0;
    }

    public ByteOrder order() {
        return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    public int remaining() {
        return end - position;
    }

    public void skip(int count) {
        take(count);
    }

    private int take(long count) {
        if (count > end - position) {
            throw fault("it ends " + (count - remaining()) + " bytes early");
        }
        int index = position;
        position += (int) count;
        return index;
    }

    /** An unsigned byte. */
    public int readByte() {
        return bytes.getByte(take(1)) & 0xff;
    }

    /** An unsigned short. */
    public int readShort() {
        short value = bytes.getShortLE(take(2));
        return (bigEndian ? Short.reverseBytes(value) : value) & 0xffff;
    }

    public int readInt() {
        int value = bytes.getIntLE(take(4));
        return bigEndian ? Integer.reverseBytes(value) : value;
    }

    public long readLong() {
        long value = bytes.getLongLE(take(8));
        return bigEndian ? Long.reverseBytes(value) : value;
    }

    public float readFloat() {
        return Float.intBitsToFloat(readInt());
    }

    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    /** An integer or boolean type's value; the bits of a {@code ULONG}. */
    public long readInteger(ScalarType type) {
        return type.wrap(
                switch (type.width()) {
                    case 1 -> readByte();
                    case 2 -> readShort();
                    case 4 -> readInt();
                    default -> readLong();
                });
    }

    /** A size, or -1 for "none". */
    public int readSize() {
        int first = readByte();
        if (first < 0xfe) {
            return first;
        }
        int size = first == 0xff ? -1 : readInt();
        if (first == 0xfe && size < 0) {
            throw fault("a size is negative");
        }
        return size;
    }

    /** The size of something whose elements follow, each of at least one byte. */
    public int readCount() {
        int count = Math.max(0, readSize());
        if (count > remaining()) {
            throw fault(count + " elements cannot fit in " + remaining() + " bytes");
        }
        return count;
    }

    public String readString() {
        int length = readCount();
        return length == 0 ? "" : bytes.toString(take(length), length, StandardCharsets.UTF_8);
    }

    Array readStrings(int count) {
        RecentStrings.Entry known =
                recent.find(bigEndian, entry -> entry.strings().length() == count && isNext(entry.bytes()));
        if (known != null) {
            take(known.bytes().length);
            return known.strings();
        }
        int first = position;
        Array strings = decodeStrings(count);
        if (position - first <= RecentStrings.MOST_BYTES) {
            recent.keep(
                    new RecentStrings.Entry(strings, ByteBufUtil.getBytes(bytes, first, position - first), bigEndian));
        }
        return strings;
    }

    private boolean isNext(byte[] expected) {
        return expected.length <= remaining()
                && bytes.nioBuffer(position, expected.length).equals(ByteBuffer.wrap(expected));
    }

    /** Copies the bytes out a window at a time, since each copy from the socket's buffer has a fixed cost. */
    private Array decodeStrings(int count) {
        var strings = new String[count];
        var window = new byte[Math.min(remaining(), STRING_WINDOW)];
        int windowStart = position;
        int windowEnd = position;
        for (int i = 0; i < count; i++) {
            boolean isShortAndInWindow = position < windowEnd && window[position - windowStart] >= 0;
            int length = isShortAndInWindow ? window[take(1) - windowStart] : readCount();
            int at = take(length);
            if (length == 0 || length > window.length) {
                strings[i] = length == 0 ? "" : bytes.toString(at, length, StandardCharsets.UTF_8);
                continue;
            }
            if (at + length > windowEnd) {
                windowStart = at;
                windowEnd = at + Math.min(window.length, end - at);
                bytes.getBytes(at, window, 0, windowEnd - at);
            }
            strings[i] = new String(window, at - windowStart, length, StandardCharsets.UTF_8);
        }
        return Array.wrap(ScalarType.STRING, strings);
    }

    /** A view of the next bytes, valid for as long as the message is. */
    public ByteBuf readBytes(int count) {
        return bytes.slice(take(count), count);
    }

    /** A view of the rest of the message, which stays unread. */
    public ByteBuf peek() {
        return bytes.slice(position, remaining());
    }

    /** Whether this message has so far defined or used a cached type. If not, its bytes always mean the same. */
    public boolean usedTypeCache() {
        return usedTypeCache;
    }

    void noteTypeCache() {
        usedTypeCache = true;
    }

    /** Sixteen bytes of IPv6 or IPv4-mapped address. "No address" is {@link InetAddress#isAnyLocalAddress}. */
    public InetAddress readAddress() {
        var address = new byte[16];
        bytes.getBytes(take(address.length), address);
        try {
            return InetAddress.getByAddress(address);
        } catch (UnknownHostException e) {
            throw new AssertionError("sixteen bytes are always an address", e);
        }
    }

    public PvaStatus readStatus() {
        int code = readByte();
        if (code == 0xff) {
            return PvaStatus.OK;
        }
        PvaStatus.Kind[] kinds = PvaStatus.Kind.values();
        if (code >= kinds.length) {
            throw fault("no status has the code " + code);
        }
        var status = new PvaStatus(kinds[code], readString());
        skip(readCount()); // the peer's stack trace
        return status;
    }

    public ChangeSet readChangeSet() {
        int length = readCount();
        if (length == 0) {
            return ChangeSet.NONE;
        }
        if (length > LONGEST_BIT_SET) {
            throw fault("a bit set is longer than " + LONGEST_BIT_SET + " bytes");
        }
        var words = new long[(length + 7) / 8];
        for (int i = 0; i < words.length; i++) {
            words[i] = readWord(length - 8 * i);
        }
        return ChangeSet.ofWords(words);
    }

    /** The first 64 bits of a bit set, without allocating. The rest is skipped. */
    public long readBits() {
        // A put nearly always marks only the first few fields, which take a size and one byte.
        int pair = remaining() < 2 ? 0 : bytes.getShortLE(position) & 0xffff;
        if ((pair & 0xff) == 1) {
            position += 2;
            return (long) pair >>> Byte.SIZE;
        }
        int length = readCount();
        long bits = readWord(length);
        skip(Math.max(0, length - 8));
        return bits;
    }

    private long readWord(int bytesLeft) {
        if (bytesLeft >= 8) {
            return readLong();
        }
        long word = 0;
        for (int i = 0; i < bytesLeft; i++) {
            word |= (long) readByte() << (8 * i);
        }
        return word;
    }

    /** A type description in any of its forms, or null for the null type. */
    public @Nullable Type readType() {
        return types.read(0);
    }

    /** A whole value of a known type. */
    public Object readValue(Type type) {
        return values.read(type, 0);
    }

    /** The marked fields of a structure; the others are kept from {@code previous}. */
    public Structure readPartial(Structure previous, ChangeSet marked) {
        return values.readPartial(previous, marked, 0, 0);
    }

    /** A type and then its value, as a pvRequest or a call's argument is sent. The null type gives no fields. */
    public Structure readTypedStructure() {
        Type type = readType();
        if (type == null) {
            return Structure.of(Map.of());
        }
        if (readValue(type) instanceof Structure structure) {
            return structure;
        }
        throw fault("a structure was expected");
    }

    Array readNumbers(ScalarType element, int count) {
        long size = (long) count * element.width();
        int index = take(size);
        return Array.read(element, count, bytes.nioBuffer(index, (int) size).order(order()));
    }

    /** Accounts for objects about to be made, so that a small message cannot cost much memory or time. */
    void spend(long parts) {
        partsSpent += parts;
        long allowed = Math.min(mostParts, freeParts + (long) PARTS_PER_BYTE * (end - start));
        if (partsSpent > allowed) {
            Limit limit = allowed == mostParts ? PARTS : TypeReader.FIELDS;
            throw fault("it expands to more than " + allowed + " values and types (" + limit.variable() + ")");
        }
    }

    /** An exception that says which message is at fault, and where. */
    public MalformedException fault(String what) {
        return new MalformedException(
                "bad message 0x" + Integer.toHexString(command()) + " at byte " + (position - start) + ": " + what);
    }
}
