package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Structure;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One monitor of a gather. A change in any member makes an update due; that update then reads them all, so however
 * many changes it stands for, the last update has the latest values.
 */
final class GatherMonitor implements Channel.Subscription {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    private enum State {
        QUIET,
        DUE,
        UPDATING,
        UPDATING_AND_DUE_AGAIN
    }

    private final Gather gather;
    private final Clock clock;
    private final long period;
    private final int events;
    private final Channel.Subscriber subscriber;
    private final Runnable watcher = this::changed;
    private final AtomicReference<State> state = new AtomicReference<>(State.DUE);
    private final Members local;
    private volatile long earliestNext;
    private volatile boolean closed;
    private volatile boolean lookingAgain;
    private @Nullable Structure sent;

    private GatherMonitor(Gather gather, Caller caller, long period, int events, Channel.Subscriber subscriber) {
        this.gather = gather;
        this.period = period;
        this.events = events;
        this.subscriber = subscriber;
        clock = gather.context().clock();
        earliestNext = clock.nanoTime();
        local = gather.localMembers(caller, member -> changed());
    }

    static GatherMonitor start(Gather gather, Caller caller, long period, int events, Channel.Subscriber subscriber) {
        var monitor = new GatherMonitor(gather, caller, period, events, subscriber);
        gather.remote().watch(monitor.watcher);
        monitor.schedule();
        return monitor;
    }

    /** Takes no lock, because it is called under a member's. */
    private void changed() {
        State before = state.getAndUpdate(now -> switch (now) {
            case QUIET, DUE -> State.DUE;
            case UPDATING, UPDATING_AND_DUE_AGAIN -> State.UPDATING_AND_DUE_AGAIN;
        });
        if (before == State.QUIET) {
            schedule();
        }
    }

    private void schedule() {
        Runnable handOver = () -> gather.context().updates().execute(this::update);
        if (earliestNext - clock.nanoTime() <= 0) {
            handOver.run();
        } else {
            clock.scheduleAt(earliestNext, handOver);
        }
    }

    private void update() {
        if (closed) {
            return;
        }
        state.set(State.UPDATING);
        earliestNext = clock.nanoTime() + period;
        var unused = gather.read(local, false).thenAccept(this::send).whenComplete((done, failure) -> {
            if (failure != null) {
                LoggerFactory.getLogger(GatherMonitor.class)
                        .warn("An update of {} failed", gather.definition().name(), failure);
            }
            if (!lookingAgain && local.isIncomplete()) {
                lookAgainSoon();
            }
            if (!state.compareAndSet(State.UPDATING, State.QUIET)) {
                state.set(State.DUE);
                schedule();
            }
        });
    }

    private void lookAgainSoon() {
        lookingAgain = true;
        clock.schedule(LOOK_AGAIN, () -> {
            lookingAgain = false;
            changed();
        });
    }

    private synchronized void send(Structure value) {
        ChangeSet changes = ChangeSet.ALL;
        int happened = Events.ALL;
        if (sent != null) {
            if (ChangeSet.between(sent, value.with("timeStamp", sent.get("timeStamp")))
                    .isEmpty()) {
                return;
            }
            changes = ChangeSet.between(sent, value);
            boolean alarmed = changes.touches(value.type(), "alarm") || changes.touches(value.type(), "severity");
            happened = Events.VALUE | Events.ARCHIVE | (alarmed ? Events.ALARM : 0);
        }
        if (!closed && (happened & events) != 0) {
            sent = value;
            subscriber.update(new Sample().setStructure(value, changes).setEvents(happened));
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        gather.remote().unwatch(watcher);
        local.close();
    }
}
