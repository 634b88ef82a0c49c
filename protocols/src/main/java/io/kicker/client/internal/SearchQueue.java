package io.kicker.client.internal;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each missing name is searched for. The pause doubles from one stage to the next, and first tries go
 * before repeats, so names that don't exist never delay those that do. The rate is fixed, not tied to the share
 * that is answered.
 */
final class SearchQueue {
    /** From this stage on, with its pause of 2 s, searches share a trickle. Lost channels stay here. */
    private static final int SLOW = 7;

    private static final int STAGES = 16;
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(32);
    private static final long BURST_GAP = TimeUnit.MILLISECONDS.toNanos(4);
    private static final int BYTES_PER_NAME = 16;

    private final List<ArrayDeque<Ticket>> stages = new ArrayList<>();

    // A burst must fit in a server's receive buffer, which holds about 90 datagrams on Linux.
    private final Allowance rush = new Allowance(32 << 10, 8 << 20);
    private final Allowance trickle = new Allowance(16 << 10, 256 << 10);
    private final EventExecutor loop;
    private final int lastStage;
    private final Consumer<List<RemoteChannel>> sender;
    private final Runnable onSlow;
    private @Nullable Future<?> timer;
    private long timerDue;
    private long nextRevival;

    /** @param onSlow told whenever a name has been missing for seconds */
    SearchQueue(EventExecutor loop, Duration longestPause, Consumer<List<RemoteChannel>> sender, Runnable onSlow) {
        this.loop = loop;
        nextRevival = now();
        this.sender = sender;
        this.onSlow = onSlow;
        int last = 1;
        while (last < STAGES - 1 && pause(last + 1) <= longestPause.toNanos()) {
            last++;
        }
        lastStage = last;
        while (stages.size() <= lastStage) {
            stages.add(new ArrayDeque<>());
        }
    }

    /** One name's place in the queue. */
    final class Ticket {
        private final RemoteChannel channel;
        private final int ceiling;
        private int stage;
        private long due;
        private boolean cancelled;

        private Ticket(RemoteChannel channel, int ceiling, int stage) {
            this.channel = channel;
            this.ceiling = ceiling;
            this.stage = Math.min(stage, ceiling);
        }

        void cancel() {
            cancelled = true;
        }

        /** The name has been found. If that took long, its server has just come, and others will be there too. */
        void answered() {
            if (stage >= SLOW) {
                revive();
            }
            cancel();
        }

        /** Searches at once, unless that was done within the last second. Returns the ticket to keep. */
        Ticket hurried() {
            long now = now();
            if (stage < SLOW || now - (due - pause(stage)) < pause(SLOW - 1)) {
                return this;
            }
            cancel();
            var sooner = new Ticket(channel, ceiling, stage);
            sooner.due = now + pause(stage);
            stages.get(0).add(sooner);
            wake(now);
            return sooner;
        }
    }

    /** Starts to search, at once for stage 0 and otherwise after that stage's pause. */
    Ticket add(RemoteChannel channel, int stage, boolean lost) {
        var ticket = new Ticket(channel, lost ? Math.min(SLOW, lastStage) : lastStage, stage);
        enqueue(ticket, now());
        wake(ticket.due);
        return ticket;
    }

    /** Searches once more for all that have long been missing. The more there are, the less often this obeys. */
    void revive() {
        long now = now();
        if (now - nextRevival >= 0) {
            long count = 0;
            for (int stage = SLOW; stage <= lastStage; stage++) {
                count += stages.get(stage).size();
                stages.get(0).addAll(stages.get(stage));
                stages.get(stage).clear();
            }
            nextRevival = now + TimeUnit.MICROSECONDS.toNanos(250_000 + 100 * count);
            wake(now);
        }
    }

    private long now() {
        return loop.ticker().nanoTime();
    }

    private static long pause(int stage) {
        return stage == 0 ? 0 : FIRST_PAUSE << (stage - 1);
    }

    private void enqueue(Ticket ticket, long now) {
        ticket.due = now + pause(ticket.stage);
        stages.get(ticket.stage).add(ticket);
    }

    private void wake(long due) {
        if (timer == null || due - timerDue < 0) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerDue = due;
            timer = loop.schedule(this::send, due - now(), TimeUnit.NANOSECONDS);
        }
    }

    private void send() {
        timer = null;
        long now = now();
        rush.refill(now);
        trickle.refill(now);
        var chosen = new ArrayList<Ticket>();
        for (int stage = 0; stage <= lastStage; stage++) {
            choose(stage, now, chosen);
        }
        var names = new ArrayList<RemoteChannel>(chosen.size());
        boolean slow = false;
        for (Ticket ticket : chosen) {
            ticket.stage = Math.min(ticket.stage + 1, ticket.ceiling);
            slow |= ticket.stage >= SLOW;
            enqueue(ticket, now);
            names.add(ticket.channel);
        }
        scheduleNext(now);
        if (!names.isEmpty()) {
            sender.accept(names);
        }
        if (slow) {
            onSlow.run();
        }
    }

    private void choose(int stage, long now, List<Ticket> chosen) {
        Allowance allowance = stage < SLOW ? rush : trickle;
        // Those that are nearly due come along, which fills datagrams.
        long horizon = now + pause(stage) / 8;
        for (Ticket ticket = head(stage); ticket != null && allowance.bytes > 0; ticket = head(stage)) {
            if (stage > 0 && ticket.due - horizon > 0) {
                return;
            }
            chosen.add(stages.get(stage).remove());
            allowance.bytes -= BYTES_PER_NAME + ticket.channel.name().length();
        }
    }

    private void scheduleNext(long now) {
        for (int stage = 0; stage <= lastStage; stage++) {
            Ticket next = head(stage);
            if (next != null) {
                long gap = stage < SLOW ? BURST_GAP : 16 * BURST_GAP;
                wake(now + (stage == 0 ? gap : Math.max(gap, next.due - now)));
            }
        }
    }

    private @Nullable Ticket head(int stage) {
        ArrayDeque<Ticket> queue = stages.get(stage);
        while (!queue.isEmpty() && queue.element().cancelled) {
            queue.remove();
        }
        return queue.peek();
    }

    /** A token bucket. */
    private static final class Allowance {
        private final int burst;
        private final int perSecond;
        private long refilled;
        private double bytes;

        Allowance(int burst, int perSecond) {
            this.burst = burst;
            this.perSecond = perSecond;
            bytes = burst;
        }

        void refill(long now) {
            bytes = Math.min(burst, bytes + (double) (now - refilled) * 1e-9 * perSecond);
            refilled = now;
        }
    }
}
