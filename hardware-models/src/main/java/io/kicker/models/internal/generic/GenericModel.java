package io.kicker.models.internal.generic;

import static io.kicker.models.Parameter.flag;
import static io.kicker.models.Parameter.integer;
import static io.kicker.models.Parameter.number;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import java.util.List;

/** A line with a speed and a delay, and a processor in front of it. Link files fill in the numbers. */
public final class GenericModel implements LinkModel {
    @Override
    public String name() {
        return "generic";
    }

    @Override
    public String summary() {
        return "A line with a speed and a delay, behind a processor: the base of your own link files";
    }

    @Override
    public List<Parameter> constants() {
        return List.of(
                number("baud", 1e8, 50, 1e12, "the line's speed in bits per second, shared by all connections"),
                number("latency_ms", 0.1, 0, 60_000, "the delay one way"),
                number("message_us", 0, 0, 1e7, "the processor's time for a protocol message"),
                number("byte_ns", 0, 0, 1e7, "the processor's time for a byte"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                integer("bits_per_byte", 8, 8, 16, "the bits of a byte on the line"),
                integer("packet_bytes", 1460, 16, 65_535, "the most that a packet carries"),
                integer("header_bytes", 0, 0, 1000, "the overhead of a packet"),
                number("window_kb", 64, 0.0625, 65_536, "what one connection may have on its way, each way"),
                number("jitter_ms", 0, 0, 60_000, "the mean of a random delay on top of the latency"),
                number("other_load", 0, 0, 0.99, "the share of the processor that other traffic takes"),
                flag("half_duplex", false, "whether the two directions take turns on the line"));
    }

    @Override
    public Link open(Simulation simulation, Values values) {
        return new GenericLink(simulation, values);
    }
}
