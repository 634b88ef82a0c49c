package io.kicker.bench.internal.instruments;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.IntUnaryOperator;

/** A way to ask an instrument for one numbered value: what the IOC is given, and how the instrument answers. */
public enum InstrumentDriver {
    STREAM("StreamDevice", "stream") {
        @Override
        String configure(String port, String address) {
            return "drvAsynIPPortConfigure(%s, %s, 0, 0, 0)".formatted(port, address);
        }

        @Override
        String link(String port, int number) {
            return "@%s get(%d) %s".formatted(PROTOCOL_FILE, number, port);
        }

        @Override
        boolean answer(ByteBuffer in, ByteBuffer out, IntUnaryOperator values) {
            int number = 0;
            for (int at = in.position(); at < in.limit(); at++) {
                byte next = in.get(at);
                if (next == '\n') {
                    in.position(at + 1);
                    out.put(("V " + values.applyAsInt(number) + ".0\r\n").getBytes(StandardCharsets.US_ASCII));
                    return true;
                }
                number = Character.isDigit(next) ? 10 * number + next - '0' : number;
            }
            return false;
        }
    },

    /** With absolute addressing there is no poller, and each processing reads its own holding register. */
    MODBUS("Modbus", "asynInt32") {
        @Override
        String configure(String port, String address) {
            return """
                    drvAsynIPPortConfigure(%1$s_TCP, %2$s, 0, 0, 1)
                    modbusInterposeConfig(%1$s_TCP, 0, 5000, 0)
                    drvModbusAsynConfigure(%1$s, %1$s_TCP, 1, 3, -1, 1, 0, 0, mock)""".formatted(port, address);
        }

        @Override
        String link(String port, int number) {
            return "@asyn(%s %d 5)MODBUS_DATA".formatted(port, number);
        }

        @Override
        boolean answer(ByteBuffer in, ByteBuffer out, IntUnaryOperator values) {
            if (in.remaining() < 12) {
                return false;
            }
            int transactionAndProtocol = in.getInt();
            in.getShort();
            short unitAndFunction = in.getShort();
            int register = in.getInt() >>> 16;
            out.putInt(transactionAndProtocol).putShort((short) 5).putShort(unitAndFunction);
            out.put((byte) 2).putShort((short) values.applyAsInt(register));
            return true;
        }
    };

    static final String PROTOCOL_FILE = "bench.proto";
    static final String PROTOCOL = "Terminator = CR LF; ReplyTimeout = 5000; get { out \"V? \\$1\"; in \"V %f\"; }";

    final String title;
    final String dtyp;

    InstrumentDriver(String title, String dtyp) {
        this.title = title;
        this.dtyp = dtyp;
    }

    /** The lines of a script that add a port. */
    abstract String configure(String port, String address);

    /** The INP of a record that reads a value. */
    abstract String link(String port, int number);

    /** Takes the first request and puts its reply, unless it is not all there. */
    abstract boolean answer(ByteBuffer in, ByteBuffer out, IntUnaryOperator values);
}
