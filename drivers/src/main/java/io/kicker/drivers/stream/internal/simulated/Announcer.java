package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortException;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.drivers.port.internal.SimulatedFarEnd;
import io.netty.buffer.ByteBuf;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Lets an instrument speak unasked. It waits for a turn, so that nobody takes what it says for a reply. */
final class Announcer extends PortUser {
    private final SimulatedFarEnd farEnd;

    /** By their records' names, so that each waits only once. They belong to the port's loop. */
    private final Map<String, Supplier<byte[]>> waiting = new LinkedHashMap<>();

    Announcer(Port port, SimulatedFarEnd farEnd) {
        super(port, "the simulated instrument");
        this.farEnd = farEnd;
    }

    /** On the port's loop. */
    void add(String record, Supplier<byte[]> message) {
        if (waiting.put(record, message) == null && waiting.size() == 1) {
            port().execute(() -> request(0, FOREVER));
        }
    }

    @Override
    protected void granted() {
        List<Supplier<byte[]>> messages = List.copyOf(waiting.values());
        waiting.clear();
        messages.forEach(message -> farEnd.announce(message.get()));
        flush();
    }

    @Override
    protected void done() {
        release();
    }

    @Override
    protected void received(ByteBuf message, End end) {
        release();
    }

    @Override
    protected void failed(PortException cause) {
        waiting.clear();
        release();
    }
}
