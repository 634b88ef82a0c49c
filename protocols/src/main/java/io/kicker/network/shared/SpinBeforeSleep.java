package io.kicker.network.shared;

import io.netty.channel.SelectStrategy;
import io.netty.util.IntSupplier;
import java.util.concurrent.TimeUnit;

/**
 * Has one event loop poll its sockets for a moment after each piece of work. Waking a sleeping core takes longer than
 * serving a request, so a client that asks again at once is answered sooner. With nothing to do, the loop sleeps.
 */
final class SpinBeforeSleep implements SelectStrategy {
    /** Longer than a round trip on a local network. */
    private static final long SPIN_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

    private boolean spinning;
    private long sleepAt;

    @Override
    public int calculateStrategy(IntSupplier poll, boolean hasTasks) throws Exception {
        int ready = poll.get();
        if (ready > 0 || hasTasks) {
            spinning = false;
            return ready;
        }
        long now = System.nanoTime();
        if (!spinning) {
            sleepAt = now + SPIN_NANOS;
        }
        spinning = now - sleepAt < 0;
        return spinning ? CONTINUE : SELECT;
    }
}
