package io.kicker.client.internal;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each missing name is searched for. The pause doubles from one stage to the next, and first tries go
 * before repeats, so names that don't exist never delay those that do. While beacons would tell of a new server, the
 * pause of a name that was never found grows further.
 *
 * <p>Searches flow at a low, steady rate whether or not any is answered. An answer also shows how far a server has
 * read, and lets that much more be sent, so a long list goes as fast as servers take it and no faster.
 */
final class SearchQueue {
    /** The stage with a pause of 2 s, where lost channels stay. A name that reaches it has long been missing. */
    private static final int SLOW = 7;

    private static final int STAGES = 16;
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(32);
    private static final long BURST_GAP = TimeUnit.MILLISECONDS.toNanos(16);
    private static final int BYTES_PER_NAME = 20;
    private static final int STEADY_BYTES_PER_SECOND = 256 << 10;

    /** Fits twice over in a server's receive buffer, which holds about 90 datagrams on Linux. */
    private static final int WINDOW_BYTES = 40 << 10;

    private final List<ArrayDeque<Ticket>> stages = new ArrayList<>();
    private final EventExecutor loop;
    private final int lastStageWithoutBeacons;
    private final int lastStage;
    private final Consumer<List<RemoteChannel>> sender;
    private final Runnable onSlow;
    private @Nullable Future<?> timer;
    private long timerDue;
    private long nextRevival;
    private long bytesSent;
    private long allowance = WINDOW_BYTES;
    private long refilledAt;
    private boolean throttled;
    private boolean beaconsHeard;

    /** @param onSlow told whenever a name has been missing for seconds */
    SearchQueue(
            EventExecutor loop,
            Duration longestPause,
            Duration longestPauseWithBeacons,
            Consumer<List<RemoteChannel>> sender,
            Runnable onSlow) {
        this.loop = loop;
        nextRevival = now();
        refilledAt = now();
        this.sender = sender;
        this.onSlow = onSlow;
        lastStageWithoutBeacons = stageOf(longestPause);
        lastStage = stageOf(longestPauseWithBeacons);
        while (stages.size() <= lastStage) {
            stages.add(new ArrayDeque<>());
        }
    }

    private static int stageOf(Duration longestPause) {
        int stage = 1;
        while (stage < STAGES - 1 && pause(stage + 1) <= longestPause.toNanos()) {
            stage++;
        }
        return stage;
    }

    /** One name's place in the queue. */
    final class Ticket {
        private final RemoteChannel channel;
        private final boolean lost;
        private int stage;
        private long due;
        private boolean cancelled;

        /** How much had been sent by its last search. */
        private long position;

        private Ticket(RemoteChannel channel, boolean lost, int stage) {
            this.channel = channel;
            this.lost = lost;
            this.stage = Math.min(stage, ceiling(false));
        }

        private int ceiling(boolean withBeacons) {
            return lost ? Math.min(SLOW, lastStage) : withBeacons ? lastStage : lastStageWithoutBeacons;
        }

        void cancel() {
            cancelled = true;
        }

        /** The name has been found. If that took long, its server has just come, and others will be there too. */
        void answered() {
            allowance = Math.max(allowance, WINDOW_BYTES - (bytesSent - position));
            if (throttled && allowance >= WINDOW_BYTES / 4) {
                throttled = false;
                wake(now());
            }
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
            var sooner = new Ticket(channel, lost, stage);
            sooner.due = now + pause(sooner.stage);
            stages.get(0).add(sooner);
            wake(now);
            return sooner;
        }
    }

    /** Starts to search, at once for stage 0 and otherwise after that stage's pause. */
    Ticket add(RemoteChannel channel, int stage, boolean lost) {
        var ticket = new Ticket(channel, lost, stage);
        enqueue(ticket, now());
        wake(ticket.due);
        return ticket;
    }

    /** Says whether a new server's beacon would be heard. */
    void setBeaconsHeard(boolean heard) {
        if (beaconsHeard && !heard) {
            bringForward(lastStageWithoutBeacons + 1);
        }
        beaconsHeard = heard;
    }

    boolean isEmpty() {
        return IntStream.rangeClosed(0, lastStage).allMatch(stage -> head(stage) == null);
    }

    /** Searches once more for all that have long been missing. The more there are, the less often this obeys. */
    void revive() {
        if (now() - nextRevival >= 0) {
            long count = bringForward(SLOW);
            nextRevival = now() + TimeUnit.MICROSECONDS.toNanos(250_000 + 100 * count);
        }
    }

    /** Searches once more for all, since there is a new place to search. */
    void repeatAll() {
        bringForward(1);
    }

    private long bringForward(int firstStage) {
        long count = 0;
        for (int stage = firstStage; stage <= lastStage; stage++) {
            count += stages.get(stage).size();
            // The one search may be lost, so the pauses grow afresh.
            stages.get(stage).forEach(ticket -> ticket.stage = Math.min(ticket.stage, SLOW));
            stages.get(0).addAll(stages.get(stage));
            stages.get(stage).clear();
        }
        wake(now());
        return count;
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
        allowance = (long) Math.min(
                WINDOW_BYTES, (double) allowance + (double) (now - refilledAt) * 1e-9 * STEADY_BYTES_PER_SECOND);
        refilledAt = now;
        var chosen = new ArrayList<Ticket>();
        for (int stage = 0; stage <= lastStage; stage++) {
            choose(stage, now, chosen);
        }
        var names = new ArrayList<RemoteChannel>(chosen.size());
        boolean slow = false;
        for (Ticket ticket : chosen) {
            ticket.stage = Math.min(ticket.stage + 1, ticket.ceiling(beaconsHeard));
            slow |= ticket.stage >= SLOW;
            enqueue(ticket, now);
            names.add(ticket.channel);
        }
        throttled = allowance <= 0;
        scheduleNext(now);
        if (!names.isEmpty()) {
            sender.accept(names);
        }
        if (slow) {
            onSlow.run();
        }
    }

    private void choose(int stage, long now, List<Ticket> chosen) {
        // Those that are nearly due come along, which fills datagrams.
        long horizon = now + pause(stage) / 8;
        for (Ticket ticket = head(stage); ticket != null && allowance > 0; ticket = head(stage)) {
            if (stage > 0 && ticket.due - horizon > 0) {
                return;
            }
            chosen.add(stages.get(stage).remove());
            int bytes = BYTES_PER_NAME + ticket.channel.name().length();
            allowance -= bytes;
            bytesSent += bytes;
            ticket.position = bytesSent;
        }
    }

    private void scheduleNext(long now) {
        for (int stage = 0; stage <= lastStage; stage++) {
            Ticket next = head(stage);
            if (next != null) {
                wake(now + (stage == 0 ? BURST_GAP : Math.max(BURST_GAP, next.due - now)));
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
}
