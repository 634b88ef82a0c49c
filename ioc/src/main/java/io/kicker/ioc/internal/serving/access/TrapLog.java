package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.shared.output.Line;
import io.kicker.ioc.shared.output.Topic;
import io.kicker.ioc.time.Clock;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends trapped writes to the IOC's output, with no limit of rate. */
final class TrapLog {
    final PutListeners puts = new PutListeners();
    private final IocOutput output;
    private final Clock clock;
    private final TrapPrefix prefix = new TrapPrefix();
    private final ArrayDeque<TrappedWrite> spare = new ArrayDeque<>();
    private final AtomicLong dropped = new AtomicLong();
    private volatile boolean used;

    TrapLog(IocOutput output, Clock clock) {
        this.output = output;
        this.clock = clock;
    }

    /** What it gives must be handed to {@link #end} or {@link #endForNow}. */
    TrappedWrite begin(GuardedChannel channel) {
        TrappedWrite trap = takeSpare();
        trap.begin(channel, clock.epochNanos());
        return trap;
    }

    long epochNanos() {
        return clock.epochNanos();
    }

    private synchronized TrappedWrite takeSpare() {
        if (!spare.isEmpty()) {
            return spare.pop();
        }
        used = true;
        return new TrappedWrite(prefix, this::recycle);
    }

    private synchronized void recycle(TrappedWrite trap) {
        spare.push(trap);
    }

    /** Logs a write whose outcome is known. */
    void end(TrappedWrite trap, @Nullable String failure) {
        trap.end(failure);
        log(trap);
        trap.release();
    }

    /** Logs a write now, since it may never finish, and gives what logs it again with the cause if it fails. */
    Consumer<String> endForNow(TrappedWrite trap) {
        trap.end(null);
        log(trap);
        return failure -> log(trap.failed(failure));
    }

    private void log(Line line) {
        if (!output.trap(line)) {
            dropped.incrementAndGet();
        }
    }

    Optional<String> problem() {
        if (used && output.isBroken(Topic.TRAPPED_WRITES)) {
            return Optional.of("the log of trapped writes cannot be written");
        }
        return dropped.get() == 0 ? Optional.empty() : Optional.of(dropped + " trapped writes were not logged");
    }
}
