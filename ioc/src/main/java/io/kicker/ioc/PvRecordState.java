package io.kicker.ioc;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The value of a {@link PvRecord}, and its processing. Its own monitor is the record's lock. */
final class PvRecordState {
    private final PvRecord.Definition definition;
    private final StructureSubscribers subscribers;
    private final boolean hasStamp;
    private final boolean hasAlarm;
    private volatile Structure value;
    private volatile @Nullable Host host;

    /** Fields that were put, which subscribers hear of together with what the step makes of them. */
    private ChangeSet unposted = ChangeSet.NONE;

    private Structure published;
    private int capacity;
    private boolean active;
    private boolean stepFailed;
    private @Nullable CompletableFuture<Void> nextRun;

    /** What the IOC lends to its records. */
    record Host(Clock clock, Executor workers) {}

    PvRecordState(PvRecord.Definition definition, Structure initial) {
        this.definition = definition;
        capacity = definition.capacity();
        value = initial;
        published = initial;
        subscribers = new StructureSubscribers(initial.type());
        hasStamp = TimeStamps.TYPE.equals(initial.type().find("timeStamp"));
        hasAlarm = Alarm.TYPE.equals(initial.type().find("alarm"));
    }

    PvRecord.Definition definition() {
        return definition;
    }

    Structure value() {
        return value;
    }

    /** The size of the array for a client that connects now. */
    synchronized int capacity() {
        return Math.max(capacity, lengthOf(value));
    }

    /** Leaves room for more, so that an array that keeps growing seldom makes its clients connect again. */
    synchronized void outgrown(int length) {
        capacity = length > capacity ? (int) Math.min(Integer.MAX_VALUE, length * 3L / 2) : capacity;
    }

    static int lengthOf(Structure structure) {
        return structure.has("value") && structure.get("value") instanceof Array array ? array.length() : 1;
    }

    synchronized void join(Host newHost) {
        if (host != null) {
            throw new IllegalArgumentException(definition.name() + " is in an IOC already");
        }
        host = newHost;
    }

    void leave() {
        host = null;
    }

    Host host() {
        Host present = host;
        if (present == null) {
            throw new IllegalStateException(definition.name() + " is in no IOC");
        }
        return present;
    }

    synchronized Channel.Subscription subscribe(int events, Channel.Subscriber subscriber) {
        Runnable cancel = subscribers.add(events, subscriber, value);
        return () -> {
            synchronized (this) {
                cancel.run();
            }
        };
    }

    synchronized void update(UnaryOperator<Structure> change) {
        Structure next = value.type().convert(change.apply(value));
        publish(next, ChangeSet.between(value, next));
    }

    CompletionStage<Void> put(Structure given, ChangeSet changes, boolean process) {
        synchronized (this) {
            Structure next = value.with(given, changes);
            if (!process) {
                value = next;
                subscribers.post(next, changes);
                return Channel.DONE;
            } else if (definition.step() == null) {
                publish(next, changes);
                return Channel.DONE;
            }
            value = next;
            unposted = unposted.or(changes);
        }
        return process();
    }

    CompletionStage<Void> process() {
        Executor workers = host().workers();
        ProcessStep step = definition.step();
        CompletableFuture<Void> run;
        synchronized (this) {
            if (step == null) {
                publish(value, ChangeSet.NONE);
                return Channel.DONE;
            }
            if (nextRun == null) {
                nextRun = new CompletableFuture<>();
            }
            run = nextRun;
            if (active) {
                return run.minimalCompletionStage();
            }
            active = true;
        }
        if (step.neverBlocks()) {
            runOnce(step, workers);
        } else {
            runOn(workers, step);
        }
        return run.isDone() && !run.isCompletedExceptionally() ? Channel.DONE : run.minimalCompletionStage();
    }

    private void runOn(Executor workers, ProcessStep step) {
        try {
            workers.execute(() -> runOnce(step, workers));
        } catch (RejectedExecutionException e) {
            CompletableFuture<Void> run;
            synchronized (this) {
                run = takeNextRun();
                active = false;
            }
            fail(run, "no thread is free to run it", e);
        }
    }

    private void runOnce(ProcessStep step, Executor workers) {
        CompletableFuture<Void> run;
        Structure input;
        synchronized (this) {
            run = takeNextRun();
            input = value;
        }
        Structure output = input;
        Throwable failure = null;
        try {
            output = input.type().convert(step.process(input));
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        boolean again;
        synchronized (this) {
            accept(input, output, failure);
            again = active = nextRun != null;
        }
        if (failure == null) {
            run.complete(null);
        } else {
            fail(run, failure.toString(), failure);
        }
        if (again) {
            runOn(workers, step);
        }
    }

    private CompletableFuture<Void> takeNextRun() {
        CompletableFuture<Void> run = Objects.requireNonNull(nextRun);
        nextRun = null;
        return run;
    }

    private void fail(CompletableFuture<Void> run, String reason, Throwable cause) {
        run.completeExceptionally(
                new ChannelException("processing " + definition.name() + " failed: " + reason, cause));
    }

    /** Takes only what the step changed, so that puts made while it ran are kept. */
    private void accept(Structure input, Structure output, @Nullable Throwable failure) {
        Structure result = output;
        if (hasAlarm && failure != null) {
            result =
                    output.with("alarm", new Alarm(Severity.INVALID, Condition.SOFT, failure.toString()).toStructure());
        } else if (hasAlarm && stepFailed && output.get("alarm").equals(input.get("alarm"))) {
            result = output.with("alarm", Alarm.NONE.toStructure());
        }
        stepFailed = failure != null;
        ChangeSet changes = ChangeSet.between(input, result);
        publish(value.with(result, changes), changes.or(unposted));
        unposted = ChangeSet.NONE;
    }

    private void publish(Structure next, ChangeSet changes) {
        Host present = host;
        if (hasStamp && present != null && !bringsStamp(next, changes)) {
            Instant now = Instant.EPOCH.plusNanos(present.clock().epochNanos());
            value = next.with("timeStamp.secondsPastEpoch", now.getEpochSecond())
                    .with("timeStamp.nanoseconds", now.getNano());
            subscribers.post(value, changes.or(ChangeSet.of(next.type(), "timeStamp")));
        } else {
            value = next;
            subscribers.post(next, changes);
        }
        published = value;
    }

    /** Clients that put a whole structure send a stamp of zero, or the one that they read, without meaning it. */
    private boolean bringsStamp(Structure next, ChangeSet changes) {
        return changes.touches(next.type(), "timeStamp")
                && next.getLong("timeStamp.secondsPastEpoch") != 0
                && !next.get("timeStamp").equals(published.get("timeStamp"));
    }
}
