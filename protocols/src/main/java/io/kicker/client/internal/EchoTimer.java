package io.kicker.client.internal;

import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches that a circuit's server is alive. Time is counted in beats, not read off the clock, so a client that was
 * itself paused does not drop its servers. With the usual time-out a beat is a second.
 *
 * <p>A server that leaves an echo unanswered is probed, with a second connection. A host accepts that even for a
 * frozen or busy server, which then has the whole time-out. If it does not, the host is gone or cut off, and waiting
 * is worse than starting over: the PVs may be elsewhere by now, and TCP, which doubles its pauses, would take as long
 * to notice a repair as the fault had lasted.
 */
final class EchoTimer {
    private static final int TIMEOUT = 30;
    private static final int TO_OPEN = 10;
    private static final int SILENCE_BEFORE_ECHO = 4;
    private static final int SILENCE_BEFORE_PROBE = 6;
    private static final int SILENCE_AFTER_PROBE = 10;
    private static final int IDLE_BEFORE_CLOSING = 10;

    /** A pvAccess server hangs up on a client that only listens, however busy the circuit. */
    private static final int BETWEEN_ECHOES = 15;

    /** Longer than the minute for which a put can stall a circuit of Base's server. */
    private static final int FOR_AN_ECHO = 4 * TIMEOUT;

    private final ClientContext context;
    private final ClientCircuit<?> circuit;
    private final Duration timeout;
    private @Nullable Future<?> timer;
    private @Nullable ClientCircuit<?> probe;
    private long beats;
    private int silent;
    private int idle;
    private int unechoed;

    EchoTimer(ClientContext context, ClientCircuit<?> circuit, Duration timeout) {
        this.context = context;
        this.circuit = circuit;
        this.timeout = timeout;
    }

    void start() {
        long beat = Math.max(1, timeout.toNanos() / TIMEOUT);
        timer = context.loop().scheduleWithFixedDelay(this::beat, beat, beat, TimeUnit.NANOSECONDS);
    }

    void stop() {
        if (timer != null) {
            timer.cancel(false);
        }
        stopProbing();
    }

    /** Something has arrived. */
    void heard() {
        silent = 0;
        stopProbing();
    }

    void echoed() {
        unechoed = 0;
    }

    /** The circuit is needed for searches, though it may have no channel. */
    void searched() {
        idle = 0;
    }

    private void beat() {
        beats++;
        silent++;
        idle = circuit.hasChannels() ? 0 : idle + 1;
        if (idle > IDLE_BEFORE_CLOSING) {
            circuit.end("it is no longer needed");
        } else if (!circuit.isReady()) {
            if (beats >= TO_OPEN) {
                circuit.end(circuit + (circuit.hasOpened() ? " did not let the client in" : " cannot be reached"));
            }
        } else if (silent > TIMEOUT) {
            circuit.end(circuit + " was silent for " + time(TIMEOUT));
        } else if (silent >= SILENCE_AFTER_PROBE && probe != null && !probe.hasOpened()) {
            circuit.end(circuit + " was silent for " + time(SILENCE_AFTER_PROBE) + ", and cannot be reached");
        } else if (++unechoed > FOR_AN_ECHO) {
            circuit.end(circuit + " talks, but has not read what it was sent for " + time(FOR_AN_ECHO));
        } else {
            checkServer();
        }
    }

    private void checkServer() {
        if (silent == SILENCE_BEFORE_ECHO || beats % BETWEEN_ECHOES == 0) {
            circuit.afterEcho(() -> {});
        }
        if (silent == SILENCE_BEFORE_PROBE) {
            probe = circuit.probe();
        }
        if (beats % TIMEOUT == 0) {
            circuit.dropUnopenedChannels();
        }
    }

    private void stopProbing() {
        if (probe != null) {
            probe.end("it is no longer needed");
            probe = null;
        }
    }

    private String time(int count) {
        return Durations.text(timeout.multipliedBy(count).dividedBy(TIMEOUT));
    }
}
