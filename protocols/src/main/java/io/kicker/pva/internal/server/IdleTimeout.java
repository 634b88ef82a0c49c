package io.kicker.pva.internal.server;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection whose client has gone silent, or never finishes the handshake. It counts ticks, not time, so a
 * server that was itself suspended does not blame its clients.
 */
final class IdleTimeout {
    /** Each is a third of the time-out. The fourth is grace for clients that echo just once per time-out. */
    private static final int TICKS = 4;

    private final PvaServerCircuit session;
    private final Duration tick;
    private @Nullable Future<?> timer;
    private boolean validated;
    private boolean heard;
    private long partialBytes;
    private int silentTicks;

    IdleTimeout(PvaServerCircuit session, Duration timeout) {
        this.session = session;
        tick = timeout.dividedBy(TICKS - 1);
    }

    void start() {
        long nanos = Math.max(tick.toNanos(), TimeUnit.MILLISECONDS.toNanos(1));
        timer = session.loop().scheduleWithFixedDelay(this::check, nanos, nanos, TimeUnit.NANOSECONDS);
    }

    void heard() {
        heard = true;
    }

    void validated(int clientVersion) {
        validated = true;
        if (clientVersion < 2) { // These never echo.
            stop();
        }
    }

    void stop() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void check() {
        // While the client is behind with reading, its echoes are not read either.
        boolean alive = heard
                || session.partialBytes() != partialBytes
                || !session.socket().config().isAutoRead();
        silentTicks = validated && alive ? 0 : silentTicks + 1;
        heard = false;
        partialBytes = session.partialBytes();
        if (silentTicks >= TICKS) {
            session.closeBecause((validated ? "it has been silent for " : "it has not finished the handshake in ")
                    + tick.multipliedBy(TICKS).toSeconds() + " s (EPICS_PVA_CONN_TMO)");
        }
    }
}
