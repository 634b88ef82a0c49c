package io.kicker.client.internal;

import io.kicker.channel.Failure;
import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Holds back one circuit's puts with completion while too many are unanswered. Base passes each completion through a
 * queue of 2,000, and drops those that do not fit. Whatever follows a held put on its channel waits behind it.
 */
final class PutThrottle {
    /** Leaves some of Base's queue to the IOC itself. */
    static final int WINDOW = 1600;

    /** A put that the server has had for this long is slow, as a motor's is, and the rest need not wait for it. */
    private static final long PATIENCE_MILLIS = 500;

    private final EventExecutor loop;
    private final Consumer<Runnable> afterEcho;
    private final ArrayDeque<Held> held = new ArrayDeque<>();
    private Cohort older = new Cohort();
    private Cohort newer = new Cohort();
    private boolean timing;
    private boolean releasing;

    private record Held(ChannelSession session, ChannelOperation operation) {}

    /** Puts that were sent at about the same time, and stop counting against the window together. */
    final class Cohort {
        private int unanswered;

        void answered() {
            unanswered--;
            release();
        }
    }

    /** @param afterEcho runs an action once the server has read all that was sent */
    PutThrottle(EventExecutor loop, Consumer<Runnable> afterEcho) {
        this.loop = loop;
        this.afterEcho = afterEcho;
    }

    void start(ChannelSession session, ChannelOperation operation) {
        if (session.throttled == 0 && !isPaced(operation)) {
            session.start(operation);
        } else if (held.isEmpty() && hasRoom()) {
            send(session, operation);
        } else {
            session.throttled++;
            held.add(new Held(session, operation));
            release();
        }
    }

    private static boolean isPaced(ChannelOperation operation) {
        return operation.action() == OperationKind.PUT
                && operation.parameters().request().blocks();
    }

    private boolean hasRoom() {
        return older.unanswered + newer.unanswered < WINDOW;
    }

    private void send(ChannelSession session, ChannelOperation operation) {
        if (isPaced(operation)) {
            newer.unanswered++;
            operation.join(newer);
        }
        session.start(operation);
    }

    private void release() {
        if (releasing) {
            return;
        }
        releasing = true;
        try {
            while (!held.isEmpty() && (hasRoom() || !isPaced(held.element().operation()))) {
                Held next = held.remove();
                next.session().throttled--;
                if (!next.session().isCurrent()) {
                    next.operation()
                            .finish(new Failure(
                                    Failure.Kind.NOT_CONNECTED, "the connection was lost before its turn came"));
                } else if (!next.operation().isFinished()) {
                    send(next.session(), next.operation());
                }
            }
        } finally {
            releasing = false;
        }
        if (!held.isEmpty() && !timing) {
            timeSlowPuts();
        }
    }

    private void timeSlowPuts() {
        timing = true;
        older = newer;
        newer = new Cohort();
        afterEcho.accept(() -> {
            var unused = loop.schedule(this::passSlowPuts, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        });
    }

    private void passSlowPuts() {
        timing = false;
        older = new Cohort();
        release();
    }

    /** The circuit has ended. */
    void abort(String why) {
        var unsent = new ArrayDeque<>(held);
        held.clear();
        unsent.forEach(each -> each.operation().finish(new Failure(Failure.Kind.NOT_CONNECTED, why)));
    }
}
