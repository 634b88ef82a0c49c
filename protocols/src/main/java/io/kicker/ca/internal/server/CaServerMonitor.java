package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.network.internal.UpdateQueue;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import org.jspecify.annotations.Nullable;

/** One subscription. A client that may not read is told so once, and gets the present value when it may again. */
final class CaServerMonitor extends UpdateQueue {
    private static final int DEPTH = 16;

    private final CaReplies replies;
    private final CaServerChannel target;
    private final CaHeader request;
    private final DbrType type;
    private final int events;
    private Channel.@Nullable Subscription subscription;
    private boolean denied;

    CaServerMonitor(CaServerCircuit circuit, CaServerChannel target, CaHeader request, DbrType type, int mask) {
        super(circuit.pendingUpdates(), DEPTH);
        replies = circuit.replies();
        this.target = target;
        this.request = request;
        this.type = type;
        events = mask & Events.ALL;
    }

    void start() {
        denied = !target.channel().rights().canRead();
        if (denied) {
            // The refusal waits its turn like any update.
            update(new Sample());
            return;
        }
        try {
            subscription = target.channel().monitor(events, Request.DEFAULT, this);
        } catch (RuntimeException | Error e) {
            discard();
            target.refuse(request, Eca.ADDFAIL, target.explain(e));
        }
    }

    void stop() {
        if (subscription != null) {
            target.release(subscription);
            subscription = null;
        }
        discard();
    }

    void followRights() {
        if (denied == target.channel().rights().canRead()) {
            stop();
            start();
        }
    }

    @Override
    protected long sizeOf(Sample update) {
        return CaReplies.sizeOf(target, request, type, update);
    }

    @Override
    protected void send(Sample update, int overrunEvents, ChangeSet overrunFields) {
        if (!denied && target.channel().rights().canRead()) {
            target.updates++;
            replies.value(target, request, type, update);
        } else {
            stop();
            denied = true;
            replies.noValue(target, request, type, Eca.NORDACCESS, Eca.describe(Eca.NORDACCESS));
        }
    }
}
