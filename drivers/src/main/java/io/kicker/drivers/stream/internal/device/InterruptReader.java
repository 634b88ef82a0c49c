package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.stream.internal.binding.BoundProtocol;
import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.protocol.Command;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the protocol of an {@code I/O Intr} record again and again, and feeds it the port's input. It belongs to the port's loop. */
final class InterruptReader {
    /** The messages that are kept while the protocol is busy with a command other than {@code in}. */
    private static final int MOST_WAITING = 1000;

    private static final long SHORTEST_PAUSE_NANOS = 100_000_000;

    private final StreamDevice device;
    private final StreamPort shared;
    private final ProtocolRunner runner;
    private final ArrayDeque<Bytes> waiting = new ArrayDeque<>(0);
    private @Nullable InputCutter cutter;
    private boolean feeding;

    /** Counts the stops, so that a timer can tell whether it is still wanted. */
    private int stops;

    InterruptReader(StreamDevice device, StreamPort shared) {
        this.device = device;
        this.shared = shared;
        runner = new ProtocolRunner(shared, device.link.recordName(), this::feed);
    }

    /** Begins to run a protocol, in place of any other. */
    void start(BoundProtocol bound) {
        stop();
        cutter = shared.cutterFor(bound.protocol().settings());
        cutter.readers().add(this);
        run(bound);
        StreamException absence = shared.absence();
        if (absence != null) {
            fail(absence);
        }
    }

    void stop() {
        stops++;
        runner.stop();
        waiting.clear();
        if (cutter != null) {
            cutter.readers().remove(this);
            cutter = null;
        }
    }

    private void run(BoundProtocol bound) {
        device.value.begin();
        runner.start(device.newRun(bound, Run.Kind.INTERRUPT, null, failure -> ended(bound, failure)));
    }

    private void ended(BoundProtocol bound, @Nullable StreamException failure) {
        int before = stops;
        device.interrupt(failure);
        List<Command> commands = bound.protocol().commands();
        boolean startsListening = !commands.isEmpty() && commands.get(0) instanceof Command.In;
        if (startsListening || (failure == null && commands.stream().anyMatch(Command.In.class::isInstance))) {
            run(bound);
            return;
        }
        // Without a pause, a protocol that does not wait for input would spin.
        long pause = Math.max(
                SHORTEST_PAUSE_NANOS, bound.protocol().settings().pollPeriod().toNanos());
        shared.port.after(pause, () -> {
            if (stops == before) {
                run(bound);
            }
        });
    }

    void input(Bytes message) {
        dropIfSent();
        if (waiting.size() == MOST_WAITING) {
            waiting.remove();
        }
        waiting.add(message);
        feed();
    }

    /** What came before a request does not answer it. */
    private void dropIfSent() {
        if (runner.takeSent()) {
            waiting.clear();
        }
    }

    private void feed() {
        if (feeding) {
            return;
        }
        feeding = true;
        try {
            for (dropIfSent(); runner.isListening() && !waiting.isEmpty(); dropIfSent()) {
                runner.offer(waiting.remove());
            }
        } finally {
            feeding = false;
        }
    }

    /** Ends a run that waits for input. Any other hears of the trouble from the port. */
    void fail(StreamException cause) {
        waiting.clear();
        if (runner.isListening()) {
            runner.finish(cause);
        }
    }
}
