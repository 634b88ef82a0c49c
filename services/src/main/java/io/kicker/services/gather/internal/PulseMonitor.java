package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;

/** One monitor of an aligned gather. It sends each pulse that its rate allows, and always ends on the latest. */
final class PulseMonitor implements Channel.Subscription, PulseAssembler.Listener {
    /** Pulses that come at just the monitor's rate all pass, although their stamps jitter. */
    private static final double LEAST_PART_OF_PERIOD = 0.9;

    private final Gather gather;
    private final long period;
    private final boolean unlimited;
    private final MonitorUpdates updates;
    private final PulseAssembler pulses;
    private final MemberFeed feed;

    // The assembler's lock guards these.
    private long latestStamp;
    private long sentStamp;
    private long sentAt;
    private boolean heldBack;
    private boolean timing;

    private PulseMonitor(Gather gather, Caller caller, long period, MonitorUpdates updates) {
        this.gather = gather;
        this.period = period;
        this.updates = updates;
        unlimited = period <= GatherDefinition.period(GatherDefinition.HIGHEST_RATE);
        sentAt = gather.context().clock().nanoTime() - period;
        pulses = new PulseAssembler(gather, this);
        feed = new MemberFeed(gather, caller, pulses);
    }

    static PulseMonitor start(Gather gather, Caller caller, long period, MonitorUpdates updates) {
        var monitor = new PulseMonitor(gather, caller, period, updates);
        var unused = monitor.feed.start().thenRun(monitor.pulses::start);
        return monitor;
    }

    /** The rate goes by the stamps, since pulses that were held up on their way arrive together. */
    @Override
    public void ended(Pulse pulse) {
        latestStamp = pulse.epochNanos();
        if (unlimited || Math.abs(latestStamp - sentStamp) >= LEAST_PART_OF_PERIOD * period || untilDue() <= 0) {
            send(false);
        } else {
            revised();
        }
    }

    @Override
    public void revised() {
        heldBack = true;
        if (untilDue() <= 0) {
            send(true);
        } else if (!timing) {
            timing = true;
            gather.context().later(untilDue(), this::sendWhatWasHeldBack);
        }
    }

    private void sendWhatWasHeldBack() {
        synchronized (pulses) {
            timing = false;
            if (heldBack) {
                revised();
            }
        }
    }

    private long untilDue() {
        return sentAt + period - gather.context().clock().nanoTime();
    }

    private void send(boolean asItIsNow) {
        heldBack = false;
        sentStamp = latestStamp;
        sentAt = gather.context().clock().nanoTime();
        updates.send(gather.valueFor(feed.local(), asItIsNow ? pulses::addPresent : pulses::addEnded));
    }

    @Override
    public void close() {
        updates.close();
        feed.close();
        pulses.close();
    }
}
