package io.kicker.models.internal.vsystem;

import static io.kicker.models.Parameter.choice;
import static io.kicker.models.Parameter.integer;
import static io.kicker.models.Parameter.number;
import static io.kicker.models.Parameter.optionalNumber;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Scenario;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import java.util.List;
import java.util.stream.Stream;

/** Vaccess over DECnet, where a network message costs several times as much CPU time as the call that it carries. */
public final class VsystemModel implements LinkModel {
    private static final Parameter MODE =
            choice("mode", List.of("async", "sync"), "whether calls share network messages, or each has its own");
    private static final Parameter ETHERNET = number("ethernet_mbit_s", 10, 0.001, 1e5, "the speed of the wire");
    private static final Parameter HEADER = integer("header_bytes", 48, 0, 1000, "the overhead of a network message");
    private static final Parameter REQUEST = integer("request_bytes", 20, 1, 100_000, "the size of a call");
    private static final Parameter REPLY =
            integer("reply_bytes", 24, 0, 100_000, "the size of its reply; an asynchronous put has none");
    private static final Parameter UPDATE = integer("update_bytes", 85, 1, 100_000, "the size of an update");

    @Override
    public String name() {
        return "vsystem";
    }

    @Override
    public String summary() {
        return "Remote database access between two VAXstation 3100s over DECnet";
    }

    @Override
    public List<Parameter> constants() {
        return List.of(
                number("call_ms", 0.5, 0.001, 100, "CPU time to make a call, or to serve a put"),
                number("serve_get_ms", 1, 0.001, 100, "CPU time to serve a get"),
                number("decode_ms", 0.3, 0.001, 100, "CPU time to decode a value"),
                number("message_ms", 1.5, 0.001, 100, "CPU time to send or receive a network message"),
                number("uncharged_ms", 0.3, 0.001, 100, "more time for a message, not charged to the process"),
                number("payload_bytes", 1380, 64, 65_536, "the most that a network message carries"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(MODE, ETHERNET, HEADER);
    }

    @Override
    public Link open(Simulation simulation, Values values) {
        return new Stations(simulation, values).link(values.text("mode").equals("async"));
    }

    @Override
    public List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                        "remote_access",
                        "puts or gets from one station to the other",
                        onEthernet(
                                choice("op", List.of("rget", "rput"), "the call"),
                                MODE,
                                integer("calls", 1000, 1, 1_000_000, "how many are made"),
                                REQUEST,
                                REPLY),
                        Experiments::remoteAccess),
                new Scenario(
                        "wire_limit",
                        "the rate of calls, from any number of stations, that loads the wire so far",
                        onEthernet(
                                choice("op", List.of("rget", "rput", "notify"), "the call"),
                                MODE,
                                number("load", 0.5, 0.001, 1, "the share of the wire's time"),
                                REQUEST,
                                REPLY,
                                UPDATE),
                        Experiments::wireLimit),
                new Scenario(
                        "display",
                        "display updates, packed into network messages",
                        onEthernet(
                                choice("widget", List.of("text", "bar", "slider"), "what shows the value"),
                                choice(
                                        "protocol",
                                        List.of("vaccess", "x11"),
                                        "whether values or drawing cross the wire"),
                                optionalNumber(
                                        "update_bytes", 1, 100_000, "by default, what the paper gives for those"),
                                number("updates_per_s", 100, 0.01, 1e5, "how often the value changes"),
                                number("flush_s", 10, 0, 3600, "the longest that an update waits for others")),
                        Experiments::display));
    }

    private static List<Parameter> onEthernet(Parameter... workload) {
        return Stream.concat(Stream.of(workload), Stream.of(ETHERNET, HEADER)).toList();
    }
}
