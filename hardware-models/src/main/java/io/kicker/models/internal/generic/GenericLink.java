package io.kicker.models.internal.generic;

import io.kicker.models.Link;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.Window;
import io.kicker.models.internal.parts.Duplex;
import io.kicker.network.Wire.Direction;
import java.util.List;

/** A message takes the processor, then crosses the line in packets, within its connection's window. */
final class GenericLink implements Link {
    /** Keeps many connections with wide windows from filling the line's queue. */
    private static final int MAX_QUEUED_PACKETS = 4096;

    private final Simulation simulation;
    private final Resource processor;
    private final Window inbound;
    private final Window outbound;
    private final int packetBytes;
    private final long windowBytes;
    private final double latency;
    private final double jitter;
    private final double messageSeconds;
    private final double byteSeconds;
    private final double otherLoad;

    GenericLink(Simulation simulation, Values values) {
        this.simulation = simulation;
        packetBytes = values.integer("packet_bytes");
        windowBytes = (long) (values.number("window_kb") * 1024);
        latency = values.number("latency_ms") / 1e3;
        jitter = values.number("jitter_ms") / 1e3;
        messageSeconds = values.number("message_us") / 1e6;
        byteSeconds = values.number("byte_ns") / 1e9;
        otherLoad = values.number("other_load");
        processor = simulation.resource("processor");
        boolean shared = values.flag("half_duplex");
        inbound = line(shared ? "line" : "line_in", values);
        outbound = shared ? inbound : line("line_out", values);
    }

    private Window line(String name, Values values) {
        Resource line = simulation.resource(name);
        int header = values.integer("header_bytes");
        double seconds = values.number("bits_per_byte") / values.number("baud");
        return Window.ofPieces(
                MAX_QUEUED_PACKETS, packetBytes, (bytes, done) -> line.use((bytes + header) * seconds, done));
    }

    @Override
    public Connection connect() {
        return new Processed(new Duplex(window(inbound), window(outbound), List.of()));
    }

    private Window window(Window line) {
        return Window.ofBytes(
                windowBytes,
                packetBytes,
                (bytes, done) ->
                        line.send(bytes, () -> simulation.after(latency + simulation.exponential(jitter), done)));
    }

    /** Other traffic takes its share in bursts, whose mean is in proportion to the work that they delay. */
    private double processing(int bytes) {
        double own = messageSeconds + bytes * byteSeconds;
        return own + simulation.exponential(own * otherLoad / (1 - otherLoad));
    }

    private final class Processed implements Connection {
        private final Connection line;
        private boolean closed;

        Processed(Connection line) {
            this.line = line;
        }

        @Override
        public void carry(Direction direction, int bytes, Runnable arrived) {
            processor.use(processing(bytes), () -> {
                if (closed) {
                    arrived.run();
                } else {
                    line.carry(direction, bytes, arrived);
                }
            });
        }

        @Override
        public void close() {
            closed = true;
            line.close();
        }
    }
}
