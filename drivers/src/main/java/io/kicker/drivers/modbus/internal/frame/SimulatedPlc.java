package io.kicker.drivers.modbus.internal.frame;

import io.kicker.drivers.port.internal.Terminator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The far end of a Modbus line. Each unit has the specification's four tables, which start as zeros. Any thread may use
 * it, so several connections can share one memory.
 */
public final class SimulatedPlc {
    /** How far above its address a Wago coupler shows an output. */
    public static final int WAGO_READ_BACK = 0x200;

    private static final int ADDRESSES = 1 << 16;
    private static final int ILLEGAL_FUNCTION = 1;
    private static final int ILLEGAL_ADDRESS = 2;
    private static final int ILLEGAL_VALUE = 3;

    private final Map<Cell, Integer> memory = new HashMap<>();
    private boolean isWago;

    /** @param table the number of the function that reads it */
    private record Cell(int unit, int table, int address) {}

    /** From now on, what is written below {@link #WAGO_READ_BACK} is read that much higher. */
    public synchronized void actAsWago() {
        isWago = true;
    }

    /**
     * Sets words, as the PLC's own program would.
     *
     * @param table the number of the function that reads it, from 1 to 4
     */
    public synchronized void set(int unit, int table, int address, int... words) {
        for (int i = 0; i < words.length; i++) {
            memory.put(cell(unit, table, address + i), words[i] & 0xffff);
        }
    }

    /** Sets some bits of each word that a request would read, and leaves the others. */
    public synchronized void setBits(int unit, ModbusRequest read, int mask, int... words) {
        for (int i = 0; i < words.length; i++) {
            int old = get(unit, tableOf(read.function()), read.address() + i, 1)[0];
            set(unit, tableOf(read.function()), read.address() + i, (old & ~mask) | (words[i] & mask));
        }
    }

    private static int tableOf(FunctionCode reader) {
        return reader == FunctionCode.READ_BY_23 ? 3 : reader.code();
    }

    public synchronized int[] get(int unit, int table, int address, int count) {
        var words = new int[count];
        Arrays.setAll(words, i -> memory.getOrDefault(cell(unit, table, address + i), 0));
        return words;
    }

    /** On a network, both 0 and 255 mean the server itself. */
    private static Cell cell(int unit, int table, int address) {
        return new Cell(unit == 255 ? 0 : unit, table, address);
    }

    /** Answers one whole frame. As a PLC does, it ignores a damaged one, and then the result is empty. */
    public synchronized byte[] reply(LinkType link, byte[] frame) {
        int id = link.idOf(Unpooled.wrappedBuffer(frame));
        ByteBuf request;
        try {
            request = link.unframe(Unpooled.wrappedBuffer(frame));
        } catch (ReplyException damaged) {
            return new byte[0];
        }
        int unit = request.readUnsignedByte();
        int code = request.readUnsignedByte();
        ByteBuffer body = ByteBuffer.allocate(256).put((byte) unit).put((byte) code);
        int exception = serve(unit, code, request, body);
        if (exception != 0) {
            body.position(1).put((byte) (code | ModbusRequest.EXCEPTION)).put((byte) exception);
        }
        byte[] reply = link.frame(id, Arrays.copyOf(body.array(), body.position()));
        return link == LinkType.ASCII ? terminatorOf(frame).appendTo(reply) : reply;
    }

    private static Terminator terminatorOf(byte[] frame) {
        int end = frame.length;
        while (Character.isWhitespace(frame[end - 1])) {
            end--;
        }
        return new Terminator(Arrays.copyOfRange(frame, end, frame.length), 0);
    }

    /** Gives the code of an exception, or 0. */
    private int serve(int unit, int code, ByteBuf in, ByteBuffer out) {
        FunctionCode function = FunctionCode.of(code == 23 ? 123 : code)
                .filter(f -> f.code() == code)
                .orElse(null);
        if (function == null) {
            return ILLEGAL_FUNCTION;
        } else if (function == FunctionCode.REPORT_SERVER_ID) {
            // Two bytes follow: an identifier, and "running".
            out.put((byte) 2).put((byte) unit).put((byte) 0xff);
            return 0;
        } else if (in.readableBytes() < (code == 23 ? 9 : 4)) {
            return ILLEGAL_VALUE;
        }
        int address = in.readUnsignedShort();
        int count = in.readUnsignedShort();
        if (!function.writes()) {
            return read(unit, function, address, count, in, out);
        }
        out.putShort((short) address).putShort((short) count);
        if (function.writesMany()) {
            return write(unit, function, address, count, in);
        }
        store(unit, function, address, function.isForBits() ? Math.min(count, 1) : count);
        return 0;
    }

    private int read(int unit, FunctionCode function, int address, int count, ByteBuf in, ByteBuffer out) {
        int exception = judge(function, address, count);
        boolean alsoWrites = function == FunctionCode.READ_BY_23;
        // The modbus module's read by function 23 ends before the data that it announces.
        if (exception == 0 && alsoWrites && in.readableBytes() > 5) {
            exception = write(unit, FunctionCode.WRITE_REGISTERS, in.readUnsignedShort(), in.readUnsignedShort(), in);
        }
        if (exception == 0) {
            Words.put(out, get(unit, tableOf(function), address, count), function.isForBits());
        }
        return exception;
    }

    private int write(int unit, FunctionCode function, int address, int count, ByteBuf in) {
        int size = Words.size(count, function.isForBits());
        boolean isWhole = in.readableBytes() == 1 + size && in.readUnsignedByte() == size;
        int exception = isWhole ? judge(function, address, count) : ILLEGAL_VALUE;
        if (exception == 0) {
            store(unit, function, address, Words.get(in, count, function.isForBits()));
        }
        return exception;
    }

    private void store(int unit, FunctionCode function, int address, int... words) {
        int offset = isWago && address < WAGO_READ_BACK ? WAGO_READ_BACK : 0;
        set(unit, function.reader().code(), address + offset, words);
    }

    private static int judge(FunctionCode function, int address, int count) {
        if (count < 1 || count > function.longest()) {
            return ILLEGAL_VALUE;
        }
        return address + count > ADDRESSES ? ILLEGAL_ADDRESS : 0;
    }
}
