package io.kicker.drivers.modbus.internal.frame;

import io.kicker.drivers.port.internal.Framing;
import io.kicker.drivers.port.internal.Terminator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a unit and a PDU, here called a body, are framed. The order is that of {@code modbusInterposeConfig}'s numbers. As a
 * {@link Framing} it finds the end of a reply. What cannot be one is handed on at once, for {@link #unframe} to refuse.
 */
public enum LinkType implements Framing {
    TCP,
    RTU,
    ASCII,
    UDP;

    /** The bytes of the longest frame, which is in ASCII. */
    public static final int LONGEST_FRAME = 521;

    /** A transaction identifier, a protocol identifier of 0, and the length of the body. */
    private static final int HEADER = 6;

    private static final int LONGEST_BODY = 258;
    private static final Terminator LINE = new Terminator(new byte[] {'\r', '\n'}, LONGEST_FRAME);
    private static final Pattern HEX_FRAME = Pattern.compile(":(\\p{XDigit}{6,})\\s*\\z");

    /** Whether frames carry a transaction identifier. */
    public boolean hasIds() {
        return this == TCP || this == UDP;
    }

    /** An ASCII frame is left without its terminator. */
    public byte[] frame(int id, byte[] body) {
        if (hasIds()) {
            return ByteBuffer.allocate(HEADER + body.length)
                    .putShort((short) id)
                    .putInt(body.length)
                    .put(body)
                    .array();
        } else if (this == RTU) {
            short crc = Short.reverseBytes((short) crc(Unpooled.wrappedBuffer(body)));
            return ByteBuffer.allocate(body.length + 2).put(body).putShort(crc).array();
        }
        HexFormat hex = HexFormat.of().withUpperCase();
        return (':' + hex.formatHex(body) + hex.toHexDigits((byte) -sum(body))).getBytes(StandardCharsets.US_ASCII);
    }

    /** The transaction identifier of a frame; -1 if it has none, or no sound header. */
    public int idOf(ByteBuf frame) {
        return hasIds() && frame.readableBytes() == lengthByHeader(frame)
                ? frame.getUnsignedShort(frame.readerIndex())
                : -1;
    }

    /** Checks a frame, and gives its body, which has at least a unit and a function. */
    public ByteBuf unframe(ByteBuf frame) throws ReplyException {
        if (hasIds()) {
            if (idOf(frame) < 0) {
                throw new ReplyException("the reply is not Modbus " + this);
            }
            return frame.skipBytes(HEADER);
        } else if (this == RTU) {
            // With its own CRC after it, a message has one of 0.
            if (frame.readableBytes() < 4 || crc(frame) != 0) {
                throw new ReplyException("the reply's CRC is wrong");
            }
            return frame.readSlice(frame.readableBytes() - 2);
        }
        Matcher digits = HEX_FRAME.matcher(frame.toString(StandardCharsets.ISO_8859_1));
        if (!digits.find() || digits.group(1).length() % 2 != 0) {
            throw new ReplyException("the reply is not Modbus ASCII");
        }
        byte[] bytes = HexFormat.of().parseHex(digits.group(1));
        if ((byte) sum(bytes) != 0) {
            throw new ReplyException("the reply's LRC is wrong");
        }
        return Unpooled.wrappedBuffer(bytes, 0, bytes.length - 1);
    }

    @Override
    public int length(ByteBuf input, int checked) {
        if (this == ASCII) {
            return LINE.length(input, checked);
        }
        int available = input.readableBytes();
        if (available < (hasIds() ? HEADER : 3)) {
            return -1;
        }
        int length = hasIds() ? lengthByHeader(input) : lengthByFunction(input);
        return length < 0 ? available : length <= available ? length : -1;
    }

    private static int lengthByHeader(ByteBuf frame) {
        int body = frame.readableBytes() < HEADER ? -1 : frame.getInt(frame.readerIndex() + 2);
        return body < 2 || body > LONGEST_BODY ? -1 : HEADER + body;
    }

    /** RTU ends a frame with a silence, which does not survive a terminal server or a USB adapter. */
    private static int lengthByFunction(ByteBuf reply) {
        int code = reply.getUnsignedByte(reply.readerIndex() + 1);
        return switch (code) {
            case 1, 2, 3, 4, 17, 23 -> 5 + reply.getUnsignedByte(reply.readerIndex() + 2);
            case 5, 6, 15, 16 -> 8;
            default -> code > ModbusRequest.EXCEPTION ? 5 : -1;
        };
    }

    private static int crc(ByteBuf bytes) {
        int crc = 0xffff;
        for (int i = bytes.readerIndex(); i < bytes.writerIndex(); i++) {
            crc ^= bytes.getUnsignedByte(i);
            for (int bit = 0; bit < 8; bit++) {
                crc = (crc >>> 1) ^ (-(crc & 1) & 0xa001);
            }
        }
        return crc;
    }

    private static int sum(byte[] bytes) {
        return IntStream.range(0, bytes.length).map(i -> bytes[i]).sum();
    }
}
