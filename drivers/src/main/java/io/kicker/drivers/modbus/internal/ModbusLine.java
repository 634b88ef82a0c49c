package io.kicker.drivers.modbus.internal;

import io.kicker.drivers.modbus.internal.frame.LinkType;
import io.kicker.drivers.modbus.internal.frame.SimulatedPlc;
import io.kicker.drivers.port.internal.Framing;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.Terminator;
import org.jspecify.annotations.Nullable;

/** A port that {@code modbusInterposeConfig} has set up for Modbus. Any number of Modbus ports share it. */
final class ModbusLine {
    private static final Terminator CR_LF = new Terminator(new byte[] {'\r', '\n'}, 0);

    final Port port;
    final LinkType type;
    final long timeoutNanos;
    final long writeDelayNanos;

    /** What answers in a simulation. */
    final @Nullable SimulatedPlc simulated;

    /** On the port's loop. */
    private int lastId;

    ModbusLine(Port port, LinkType type, long timeoutNanos, long writeDelayNanos, @Nullable SimulatedPlc simulated) {
        this.port = port;
        this.type = type;
        this.timeoutNanos = timeoutNanos;
        this.writeDelayNanos = writeDelayNanos;
        this.simulated = simulated;
    }

    int nextId() {
        lastId = (lastId + 1) & 0xffff;
        return lastId;
    }

    /** ASCII frames end with the port's own terminators, if the script has set them. */
    byte[] frame(int id, byte[] body) {
        byte[] frame = type.frame(id, body);
        return type == LinkType.ASCII ? (port.outputEos().isEmpty() ? CR_LF : port.outputEos()).appendTo(frame) : frame;
    }

    Framing replies() {
        boolean ownEnd = type == LinkType.ASCII && !port.inputEos().isEmpty();
        return ownEnd ? port.inputEos().orLength(LinkType.LONGEST_FRAME) : type;
    }
}
