package io.kicker.models.internal.fnp;

import static io.kicker.models.Parameter.choice;
import static io.kicker.models.Parameter.integer;
import static io.kicker.models.Parameter.number;

import io.kicker.models.Link;
import io.kicker.models.LinkModel;
import io.kicker.models.Parameter;
import io.kicker.models.Scenario;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import java.util.List;

/** Terminal lines on a front-end processor, with a serial stage in the host behind it. */
public final class FnpModel implements LinkModel {
    private static final Parameter RELEASE = choice("release", List.of("8.0", "7.0"), "the release of Multics");
    private static final Parameter USERS = integer("users", 96, 1, 1000, "lines in use; the real one had 96");
    private static final Parameter BAUD = baud(4800);
    private static final Parameter BITS = bitsPerCharacter(10);

    @Override
    public String name() {
        return "fnp";
    }

    @Override
    public String summary() {
        return "Multics DN6678 front-end processor under MR7.0 and MR8.0 (1979)";
    }

    @Override
    public List<Parameter> constants() {
        return List.of(
                number("message_ms", 7.5, 0.001, 1000, "the FNP's time for a message, in or out"),
                number("backlog_growth", 0.005, 0, 1, "the share by which each message in progress adds to that"),
                number("char_us", 25, 0.001, 1e4, "the FNP's time for a character"),
                number("block_ms", 16, 0.001, 1000, "the FNP's time to send or receive a bisync block"),
                number("host7_message_ms", 2, 0.001, 1000, "the MR7.0 host stage's time for a message"),
                number("host7_char_us", 140, 0.001, 1e4, "its time for a character"),
                number("host8_message_ms", 12, 0.001, 1000, "the MR8.0 host stage's time for a message"),
                number("host8_char_us", 45, 0.001, 1e4, "its time for a character"),
                number("buffers", 360, 100, 1e5, "the free buffers of an idle FNP"),
                number("buffers_per_message", 1.8, 0.01, 100, "what a message in progress holds"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                RELEASE,
                BAUD,
                BITS,
                choice("lines", List.of("async", "bisync"), "terminal lines, or wrapped pairs as in the bisync test"));
    }

    @Override
    public Link open(Simulation simulation, Values values) {
        var frontEnd = new FrontEnd(simulation, values);
        return values.text("lines").equals("async") ? frontEnd : frontEnd::connectBisync;
    }

    @Override
    public List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                        "interactive",
                        "users who think, type a line and read the answer",
                        List.of(
                                RELEASE,
                                USERS,
                                number("think_s", 0, 0, 3600, "the mean time between an answer and the next line"),
                                BAUD,
                                BITS,
                                integer("chars_in", 13, 1, 100_000, "the length of a line"),
                                integer("chars_out", 150, 1, 100_000, "the length of its answer")),
                        Scripts::interactive),
                new Scenario(
                        "output",
                        "users who print without a pause",
                        List.of(RELEASE, USERS, BAUD, BITS, integer("write_chars", 1512, 1, 100_000, "one write")),
                        Scripts::output),
                new Scenario(
                        "bisync",
                        "synchronous lines wrapped in pairs, with one block in flight on each pair",
                        List.of(
                                RELEASE,
                                integer("users", 12, 2, 1000, "lines in use; an odd one stays idle"),
                                baud(9600),
                                bitsPerCharacter(8),
                                integer("block_chars", 250, 1, 100_000, "the length of a block")),
                        Scripts::bisync));
    }

    private static Parameter baud(double fallback) {
        return number("baud", fallback, 50, 1e7, "each line's speed");
    }

    private static Parameter bitsPerCharacter(int fallback) {
        return integer("bits_per_char", fallback, 5, 12, "the bits of a character on the line");
    }
}
