package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.LoggerFactory;

/**
 * One monitor of a gather. A change in any member makes an update due; that update then reads them all, so however
 * many changes it stands for, the last update has the latest values.
 */
final class GatherMonitor implements Channel.Subscription, MemberWatcher {
    private enum State {
        QUIET,
        DUE,
        UPDATING,
        UPDATING_AND_DUE_AGAIN
    }

    private final Gather gather;
    private final Clock clock;
    private final long period;
    private final MonitorUpdates updates;
    private final AtomicReference<State> state = new AtomicReference<>(State.DUE);
    private final MemberFeed feed;
    private volatile long earliestNext;
    private volatile boolean closed;

    private GatherMonitor(Gather gather, Caller caller, long period, MonitorUpdates updates) {
        this.gather = gather;
        this.period = period;
        this.updates = updates;
        clock = gather.context().clock();
        earliestNext = clock.nanoTime();
        feed = new MemberFeed(gather, caller, this);
    }

    static GatherMonitor start(Gather gather, Caller caller, long period, MonitorUpdates updates) {
        var monitor = new GatherMonitor(gather, caller, period, updates);
        var unused = monitor.feed.start().thenRun(monitor::schedule);
        return monitor;
    }

    @Override
    public void update(int member, MemberReading reading) {
        changed();
    }

    @Override
    public void lost(int member, Alarm reason) {
        changed();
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
        Runnable handOver = () -> gather.context().updates().execute(this::send);
        if (earliestNext - clock.nanoTime() <= 0) {
            handOver.run();
        } else {
            clock.scheduleAt(earliestNext, handOver);
        }
    }

    private void send() {
        if (closed) {
            return;
        }
        state.set(State.UPDATING);
        earliestNext = clock.nanoTime() + period;
        var unused = gather.read(feed.local(), false).thenAccept(updates::send).whenComplete((done, failure) -> {
            if (failure != null) {
                LoggerFactory.getLogger(GatherMonitor.class)
                        .warn("An update of {} failed", gather.definition().name(), failure);
            }
            if (!state.compareAndSet(State.UPDATING, State.QUIET)) {
                state.set(State.DUE);
                schedule();
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        updates.close();
        feed.close();
    }
}
