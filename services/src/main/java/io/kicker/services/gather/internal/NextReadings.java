package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One get of the next readings: each member's own, or an aligned gather's next pulses. A reading must both arrive and be
 * stamped after the get began. The first excludes old readings of a clock that is ahead, and the second those that were
 * on their way.
 */
final class NextReadings implements MemberWatcher, PulseAssembler.Listener {
    private static final Alarm NOTHING_NEW =
            new Alarm(Severity.INVALID, Condition.TIMEOUT, "no new reading in time; check its scan, MDEL and clock");

    private final Gather gather;
    private final GetOptions options;
    private final long began;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final BitSet awaited = new BitSet();
    private final @Nullable Average[] averages;
    private final @Nullable MemberReading[] newest;
    private final @Nullable Alarm[] lost;
    private long lastProgress;
    private int pulseCount;

    NextReadings(Gather gather, GetOptions options) {
        this.gather = gather;
        this.options = options;
        began = gather.context().clock().epochNanos();
        int size = gather.definition().pvs().size();
        averages = new Average[size];
        newest = new MemberReading[size];
        lost = new Alarm[size];
        awaited.set(0, size);
    }

    CompletableFuture<Structure> collect(Caller caller) {
        PulseAssembler pulses = options.aligned() ? new PulseAssembler(gather, this) : null;
        var feed = new MemberFeed(gather, caller, pulses == null ? this : pulses);
        var unused = feed.start().whenComplete((started, failure) -> {
            if (pulses != null) {
                pulses.start();
            }
            startTiming();
        });
        return done.thenApplyAsync(
                nothing -> {
                    feed.close();
                    if (pulses != null) {
                        pulses.close();
                    }
                    return gather.valueFor(feed.local(), snapshot -> addTo(snapshot, pulses));
                },
                gather.context().updates());
    }

    @Override
    public synchronized void update(int member, MemberReading reading) {
        if (!awaited.get(member) && lost[member] == null) {
            return;
        }
        MemberReading before = newest[member];
        newest[member] = reading;
        lost[member] = null;
        awaited.set(member);
        if (before != null
                && reading.epochNanos() > began
                && reading.epochNanos() != before.epochNanos()
                && add(member, reading)) {
            stopAwaiting(member);
        }
    }

    @Override
    public synchronized void lost(int member, Alarm reason) {
        if (awaited.get(member)) {
            lost[member] = reason;
            stopAwaiting(member);
        }
    }

    private void stopAwaiting(int member) {
        awaited.clear(member);
        if (awaited.isEmpty()) {
            finish();
        }
    }

    @Override
    public synchronized void ended(Pulse pulse) {
        if (!done.isDone() && pulse.isNew && pulse.epochNanos() > began) {
            pulse.readings.forEach(this::add);
            if (++pulseCount == options.next()) {
                finish();
            }
        }
    }

    /** Says whether the member then has all its readings. */
    private boolean add(int member, MemberReading reading) {
        lastProgress = gather.context().clock().nanoTime();
        Average average = averages[member];
        if (average == null) {
            average = new Average(reading);
            averages[member] = average;
        } else {
            average.add(reading);
        }
        return average.count() == options.next();
    }

    private synchronized void startTiming() {
        lastProgress = gather.context().clock().nanoTime();
        checkProgress();
    }

    private synchronized void checkProgress() {
        // A pulse that a member lacks is given only after the gather's own time-out.
        long patience = options.timeout()
                + (options.aligned() ? gather.definition().readLimit().toNanos() : 0);
        long left = lastProgress + patience - gather.context().clock().nanoTime();
        if (left <= 0) {
            finish();
        } else if (!done.isDone()) {
            var timer = gather.context().later(left, this::checkProgress);
            var unused = done.thenRun(timer::cancel);
        }
    }

    /** Ends the wait. Members that have too few readings by now show as missing. */
    void finish() {
        done.complete(null);
    }

    private void addTo(Snapshot snapshot, @Nullable PulseAssembler pulses) {
        if (pulses != null) {
            snapshot.stampAsPulse();
        }
        if (options.next() > 1) {
            snapshot.expectSpreads();
        }
        for (int member = 0; member < averages.length; member++) {
            addMember(snapshot, member, pulses == null ? null : pulses.reasonForLoss(member));
        }
    }

    private synchronized void addMember(Snapshot snapshot, int member, @Nullable Alarm lostToPulses) {
        Average average = averages[member];
        if (average == null) {
            Alarm reason = options.aligned() ? lostToPulses : lost[member];
            snapshot.setMissing(
                    member,
                    Objects.requireNonNullElse(reason, pulseCount > 0 ? PulseAssembler.LACKS_PULSE : NOTHING_NEW));
        } else if (average.count() < options.next()) {
            String message = "it gave only " + average.count() + " of " + options.next() + " readings";
            snapshot.setMissing(member, new Alarm(Severity.INVALID, Condition.TIMEOUT, message));
        } else {
            average.addTo(snapshot, member);
        }
    }
}
