package io.kicker.models.internal.fnp;

import io.kicker.models.Link;
import io.kicker.models.Pool;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.Window;
import io.kicker.models.internal.parts.Duplex;
import java.util.List;

/**
 * A message crosses its own line, the FNP and the host stage, and holds buffers all the way. The host stage stands
 * for whatever kept the real system from using up the FNP: the paper did not find what that was.
 */
final class FrontEnd implements Link {
    /** One message is on the line while the processors work on another. */
    private static final int MESSAGES_PER_LINE = 2;

    /** A longer message goes as several. The longest mean write in the paper has 1512 characters. */
    private static final int MAX_MESSAGE_CHARS = 2048;

    final Resource fnp;
    final Pool buffers;

    private final Simulation simulation;
    private final Resource host;
    private final double lineChar;
    private final double fnpMessage;
    private final double fnpChar;
    private final double fnpBlock;
    private final double backlogGrowth;
    private final double hostMessage;
    private final double hostChar;
    private final double buffersPerMessage;

    FrontEnd(Simulation simulation, Values values) {
        this.simulation = simulation;
        fnp = simulation.resource("fnp");
        host = simulation.resource("host");
        buffers = simulation.pool("buffers", values.number("buffers"));
        lineChar = values.number("bits_per_char") / values.number("baud");
        fnpMessage = values.number("message_ms") / 1e3;
        fnpChar = values.number("char_us") / 1e6;
        fnpBlock = values.number("block_ms") / 1e3;
        backlogGrowth = values.number("backlog_growth");
        String release = values.text("release").equals("7.0") ? "host7" : "host8";
        hostMessage = values.number(release + "_message_ms") / 1e3;
        hostChar = values.number(release + "_char_us") / 1e6;
        buffersPerMessage = values.number("buffers_per_message");
    }

    @Override
    public Connection connect() {
        Resource in = simulation.resource("line_in");
        Resource out = simulation.resource("line_out");
        Window.Route input = (chars, done) -> in.use(chars * lineChar, () -> onFnp(chars, () -> onHost(chars, done)));
        Window.Route output = (chars, done) -> onHost(chars, () -> onFnp(chars, () -> out.use(chars * lineChar, done)));
        return new Duplex(
                Window.ofPieces(MESSAGES_PER_LINE, MAX_MESSAGE_CHARS, buffered(input)),
                Window.ofPieces(MESSAGES_PER_LINE, MAX_MESSAGE_CHARS, buffered(output)),
                List.of(in, out));
    }

    /** A wrapped pair for each direction, with one block in flight. */
    Connection connectBisync() {
        Resource in = simulation.resource("line_in");
        Resource out = simulation.resource("line_out");
        return new Duplex(
                Window.ofPieces(1, MAX_MESSAGE_CHARS, wrappedPair(in)),
                Window.ofPieces(1, MAX_MESSAGE_CHARS, wrappedPair(out)),
                List.of(in, out));
    }

    /** Two bisync lines wired to each other. The host queues blocks ahead, so only the FNP's two ends take time. */
    Window.Route wrappedPair(Resource line) {
        return buffered((chars, done) ->
                line.use(chars * lineChar, () -> fnp.use(2 * (fnpBlock + chars * fnpChar), done)));
    }

    private Window.Route buffered(Window.Route route) {
        return (chars, done) -> buffers.take(
                buffersPerMessage,
                () -> route.carry(chars, () -> {
                    buffers.give(buffersPerMessage);
                    done.run();
                }));
    }

    private void onFnp(int chars, Runnable then) {
        fnp.use(fnpMessage * (1 + backlogGrowth * buffers.holders()) + chars * fnpChar, then);
    }

    private void onHost(int chars, Runnable then) {
        host.use(hostMessage + chars * hostChar, then);
    }
}
