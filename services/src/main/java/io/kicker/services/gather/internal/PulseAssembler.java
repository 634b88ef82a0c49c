package io.kicker.services.gather.internal;

import io.kicker.limit.Limit;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sorts members' readings into pulses. A reading joins a pulse only by its key, the time stamp or the tag, so pulses
 * are never mixed. A pulse ends when each member has given it, gone past it or been lost, or else at the time-out.
 */
final class PulseAssembler implements MemberWatcher, AutoCloseable {
    private static final Limit READINGS = Limit.of("EPICS_KICKER_MAX_GATHER_WAITING_READINGS", 500_000);
    private static final int MOST_PULSES = 1000;
    static final Alarm LACKS_PULSE = new Alarm(Severity.INVALID, Condition.TIMEOUT, "it lacks this pulse");
    private static final Alarm STUCK_TAG =
            new Alarm(Severity.INVALID, Condition.TIMEOUT, "it has new readings, but its userTag does not change");

    /** It is called under the assembler's lock, and perhaps under a record's. */
    interface Listener {
        void ended(Pulse pulse);

        /** A member was lost or came late, and there is no later pulse to show that. */
        default void revised() {}
    }

    private final GatherContext context;
    private final Alignment alignment;
    private final long tolerance;
    private final long timeout;
    private final int mostReadings;
    private final Listener listener;
    private final CompletableFuture<Void> started = new CompletableFuture<>();

    /** The pulses that have not ended, in their order. */
    private final List<Pulse> waiting = new ArrayList<>();

    // These three are by member.
    private final @Nullable MemberReading[] newest;
    private final @Nullable Pulse[] waitsIn;
    private final @Nullable Alarm[] lost;

    /** The last that was given to the listener. Before the start, it is the fullest so far. */
    private Pulse latest = new Pulse(0, false);

    /** The last that was given with at least half of the connected members. */
    private Pulse lastMajority = latest;

    private CompletableFuture<Void> newestEnded = started;
    private int present;
    private int readings;
    private boolean timing;
    private boolean revised;
    private boolean revising;
    private boolean closed;

    PulseAssembler(Gather gather, Listener listener) {
        this.listener = listener;
        context = gather.context();
        GatherDefinition definition = gather.definition();
        alignment = definition.alignment();
        tolerance = Math.round(definition.tolerance() * 1e9);
        timeout = definition.readLimit().toNanos();
        mostReadings = context.limits().get(READINGS);
        present = definition.pvs().size();
        newest = new MemberReading[present];
        waitsIn = new Pulse[present];
        lost = new Alarm[present];
    }

    /**
     * The members' first readings may be of different pulses, which then lack members only because nobody watched
     * them yet. So the first pulse to be given is a whole one or, after the time-out, the fullest.
     */
    void start() {
        context.later(timeout, this::startWithFullest);
    }

    private synchronized void startWithFullest() {
        endOverdue();
        if (!started.isDone()) {
            give(latest);
        }
    }

    /** Completes when there is a pulse to show: if {@code fresh}, when the newest that has begun has ended. */
    synchronized CompletableFuture<?> ready(boolean fresh) {
        return fresh && started.isDone() ? newestEnded : started;
    }

    @Override
    public synchronized void update(int member, MemberReading reading) {
        if (closed) {
            return;
        } else if (!alignment.hasKey(reading)) {
            lost(member, alignment.alarmWithoutKey());
            return;
        }
        MemberReading before = newest[member];
        boolean samePulse = before != null && alignment.key(before) == alignment.key(reading);
        if (before != null && samePulse && Math.abs(reading.epochNanos() - before.epochNanos()) > timeout) {
            // Its first reading with this tag would otherwise pass for the present one for ever.
            lost(member, STUCK_TAG);
            return;
        }
        setLost(member, null);
        if (before == null || !samePulse) {
            newest[member] = reading;
            place(member, reading, before);
        } else if (before.epochNanos() == reading.epochNanos()) {
            // The same reading, with another alarm or other units.
            newest[member] = reading;
            Pulse own = waitsIn[member];
            revised |= (own == null ? latest : own).readings.replace(member, before, reading) && own == null;
        }
        advance();
    }

    @Override
    public synchronized void lost(int member, Alarm reason) {
        setLost(member, reason);
        advance();
    }

    private void setLost(int member, @Nullable Alarm reason) {
        if ((lost[member] == null) != (reason == null)) {
            present += reason == null ? 1 : -1;
            revised = true;
        }
        lost[member] = reason;
    }

    private void place(int member, MemberReading reading, @Nullable MemberReading before) {
        long key = alignment.key(reading);
        Pulse own = waitsIn[member];
        Pulse nearest = null;
        int position = waiting.size();
        for (int i = waiting.size() - 1; i >= 0 && !waiting.get(i).equals(own); i--) {
            Pulse pulse = waiting.get(i);
            if (pulse.widthWith(key) <= (nearest == null ? tolerance : nearest.widthWith(key))
                    && !pulse.readings.containsKey(member)) {
                nearest = pulse;
            }
            position = pulse.key() > key ? i : position;
        }
        if (nearest == null && own == null && isLateFor(latest, member, key)) {
            latest.add(member, key, reading);
            revised = true;
            return;
        }
        if (nearest == null) {
            nearest = new Pulse(context.clock().nanoTime() + timeout, before != null);
            // After a counter has wrapped or a clock was set back, the lowest key is the newest.
            waiting.add(before != null && key < alignment.key(before) ? waiting.size() : position, nearest);
            newestEnded = nearest.ended;
        }
        nearest.add(member, key, reading);
        waitsIn[member] = nearest;
        readings++;
    }

    private boolean isLateFor(Pulse pulse, int member, long key) {
        return pulse.size() > 0 && pulse.widthWith(key) <= tolerance && !pulse.readings.containsKey(member);
    }

    private void advance() {
        while (!waiting.isEmpty()
                && (isSettled(waiting.get(0)) || waiting.size() > MOST_PULSES || readings > mostReadings)) {
            end(waiting.get(0));
        }
        if (!waiting.isEmpty() && !timing) {
            timing = true;
            long now = context.clock().nanoTime();
            long delay = waiting.stream()
                    .mapToLong(pulse -> pulse.deadline - now)
                    .min()
                    .orElseThrow();
            context.later(delay, this::timeOut);
        } else if (waiting.isEmpty() && revised && !revising && started.isDone()) {
            // In a task of its own, so that the loss of an IOC is not told member by member.
            revising = true;
            context.updates().execute(this::revise);
        }
    }

    /** A member that waits in any pulse has given the first one, or gone past it. */
    private boolean isSettled(Pulse first) {
        while (first.awaited < lost.length && (waitsIn[first.awaited] != null || lost[first.awaited] != null)) {
            first.awaited++;
        }
        return first.awaited == lost.length;
    }

    private synchronized void timeOut() {
        timing = false;
        endOverdue();
    }

    private void endOverdue() {
        long now = context.clock().nanoTime();
        for (Pulse overdue : List.copyOf(waiting)) {
            if (overdue.deadline - now <= 0) {
                while (!overdue.ended.isDone()) {
                    end(isStray(overdue) ? overdue : waiting.get(0));
                }
            }
        }
        advance();
    }

    private void end(Pulse pulse) {
        waiting.remove(pulse);
        readings -= pulse.size();
        for (int member : pulse.readings.keySet()) {
            if (pulse.equals(waitsIn[member])) {
                waitsIn[member] = null;
            }
        }
        if (started.isDone() ? !isStray(pulse) : pulse.size() >= present) {
            give(pulse);
        } else if (!started.isDone() && pulse.size() >= latest.size()) {
            latest = pulse;
        }
        pulse.ended.complete(null);
    }

    /** A few members that are late, or whose clock is wrong, must not take the place of the pulses of all the others. */
    private boolean isStray(Pulse pulse) {
        return isMinority(pulse)
                && !isMinority(lastMajority)
                && (pulse.key() < lastMajority.key()
                        || pulse.readings.keySet().stream().noneMatch(lastMajority.readings::containsKey));
    }

    private boolean isMinority(Pulse pulse) {
        return 2 * pulse.size() < present;
    }

    private void give(Pulse pulse) {
        latest = pulse;
        if (!isMinority(pulse)) {
            lastMajority = pulse;
        }
        if (!closed) {
            listener.ended(pulse);
        }
        started.complete(null);
    }

    private synchronized void revise() {
        revising = false;
        if (waiting.isEmpty() && !closed) {
            revised = false;
            listener.revised();
        }
    }

    /** Adds the latest pulse, as it ended. */
    synchronized void addEnded(Snapshot snapshot) {
        add(snapshot, false);
    }

    /** Adds the latest pulse, without the members that have been lost since. */
    synchronized void addPresent(Snapshot snapshot) {
        add(snapshot, true);
    }

    private void add(Snapshot snapshot, boolean withoutLost) {
        snapshot.stampAsPulse();
        for (int member = 0; member < lost.length; member++) {
            MemberReading reading = latest.readings.get(member);
            if (reading == null || (withoutLost && lost[member] != null)) {
                snapshot.setMissing(member, Objects.requireNonNullElse(lost[member], LACKS_PULSE));
            } else {
                snapshot.set(member, reading);
            }
        }
    }

    synchronized @Nullable Alarm reasonForLoss(int member) {
        return lost[member];
    }

    @Override
    public synchronized void close() {
        closed = true;
        List.copyOf(waiting).forEach(this::end);
        started.complete(null);
    }
}
