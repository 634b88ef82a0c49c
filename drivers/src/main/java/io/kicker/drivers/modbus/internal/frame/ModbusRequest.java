package io.kicker.drivers.modbus.internal.frame;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One request, after the Modbus Application Protocol Specification 1.1b. Its data is words: registers, or bits as 0 and 1.
 *
 * @param count how many are read or written
 * @param data what is written; nobody changes it
 */
@SuppressWarnings("ArrayRecordComponent")
public record ModbusRequest(FunctionCode function, int address, int count, int[] data) {
    static final int EXCEPTION = 0x80;

    private static final int ACKNOWLEDGE = 5;
    private static final int[] NO_WORDS = {};

    public static ModbusRequest read(FunctionCode function, int address, int count) {
        return new ModbusRequest(function, address, count, NO_WORDS);
    }

    public static ModbusRequest write(FunctionCode function, int address, int... words) {
        return new ModbusRequest(function, address, words.length, words);
    }

    /** The unit and the PDU. */
    public byte[] encode(int unit) {
        ByteBuffer out =
                ByteBuffer.allocate(11 + 2 * data.length).put((byte) unit).put((byte) function.code());
        switch (function) {
            case REPORT_SERVER_ID -> {}
            case WRITE_COIL -> putPair(out, address, data[0] == 0 ? 0 : 0xff00);
            case WRITE_REGISTER -> putPair(out, address, data[0]);
            case WRITE_COILS, WRITE_REGISTERS -> Words.put(putPair(out, address, count), data, function.isForBits());
            // Function 23 has no way to write nothing. The modbus module announces one register and leaves it out.
            case READ_BY_23 -> putPair(putPair(out, address, count), address, 1).put((byte) 2);
            case WRITE_BY_23 -> Words.put(putPair(putPair(out, address, 1), address, count), data, false);
            default -> putPair(out, address, count);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static ByteBuffer putPair(ByteBuffer out, int first, int second) {
        return out.putShort((short) first).putShort((short) second);
    }

    /** Takes the PDU of a reply, and gives the words that were read. */
    public int[] decode(ByteBuf reply) throws ReplyException {
        if (reply.readableBytes() < 2) {
            throw new ReplyException("the reply is too short");
        }
        int code = reply.readUnsignedByte();
        if (code == (function.code() | EXCEPTION)) {
            int reason = reply.readUnsignedByte();
            // The PLC has taken the write, and needs time for it.
            if (reason == ACKNOWLEDGE && function.writes()) {
                return NO_WORDS;
            }
            throw ReplyException.refusal(reason);
        } else if (code != function.code()) {
            throw new ReplyException("the reply is for function " + code);
        } else if (function == FunctionCode.WRITE_BY_23) {
            return NO_WORDS;
        } else if (!function.writes()) {
            return readWords(reply);
        } else if (reply.readableBytes() < 4 || reply.readUnsignedShort() != address) {
            throw new ReplyException("the reply is for another address");
        } else if (function.writesMany() && reply.readUnsignedShort() != count) {
            throw new ReplyException("not all was written");
        }
        return NO_WORDS;
    }

    private int[] readWords(ByteBuf reply) throws ReplyException {
        int size = reply.readUnsignedByte();
        if (size > reply.readableBytes()) {
            throw new ReplyException("the reply is too short");
        } else if (function == FunctionCode.REPORT_SERVER_ID) {
            var words = new int[count];
            Arrays.setAll(words, i -> i < size ? reply.readUnsignedByte() : 0);
            return words;
        }
        boolean bits = function.isForBits();
        int needed = Words.size(count, bits);
        // Some PLCs pad bits to whole registers.
        if (size != needed && !(bits && size == needed + 1)) {
            throw new ReplyException("the reply has " + size + " bytes, not " + needed);
        }
        return Words.get(reply, count, bits);
    }
}
