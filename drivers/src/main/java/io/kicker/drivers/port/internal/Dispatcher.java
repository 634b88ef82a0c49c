package io.kicker.drivers.port.internal;

import io.kicker.drivers.port.internal.PortException.Reason;
import io.kicker.ioc.port.PortView.Counter;
import io.kicker.ioc.time.Clock;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Gives a port's users their turns, and carries out their operations. All its state belongs to the port's loop.
 *
 * <p>Events and operations only change that state. {@link #handle} then takes steps until nothing more can be done, so
 * that callbacks never nest. One timer serves all deadlines, and is set again only for an earlier one.
 */
final class Dispatcher {
    /** Steps that a port takes before the others on its loop have their turn. */
    private static final int MOST_STEPS = 64;

    enum Operation {
        NONE,
        CONNECT,
        DISCONNECT,
        FLUSH,
        WRITE,
        READ
    }

    final PortQueue queue = new PortQueue();
    private final Port port;
    private final Clock clock;
    private final Line line;
    private final PortInput input;
    private final RequestWriter writer;
    private final ReplyReader reader;
    private boolean handling;
    private boolean changed;
    private Clock.@Nullable Timer timer;
    private long timerDeadline;

    // The present turn.
    private @Nullable PortUser holder;

    // The present operation.
    private Operation operation = Operation.NONE;
    private boolean triedToConnect;

    Dispatcher(Port port, Clock clock, Line line) {
        this.port = port;
        this.clock = clock;
        this.line = line;
        input = new PortInput(port);
        writer = new RequestWriter(port, this, line, input);
        reader = new ReplyReader(port, this, line, input);
    }

    /** Runs an event on the port's loop, and then whatever it has made possible. */
    void handle(Runnable event) {
        changed = true;
        if (handling) {
            event.run();
            return;
        }
        handling = true;
        try {
            event.run();
        } finally {
            proceed();
        }
    }

    private void proceed() {
        try {
            for (int steps = 0; changed && steps < MOST_STEPS; steps++) {
                changed = false;
                stepSafely();
            }
        } finally {
            handling = false;
        }
        if (changed) {
            port.execute(() -> {});
        }
    }

    void request(PortUser user, int priority, long wait) {
        if (!port.loop.inEventLoop() || !handling) {
            port.execute(() -> request(user, priority, wait));
            return;
        }
        if (user == holder) {
            release(user);
        }
        changed = true;
        queue.add(user, priority, clock.nanoTime() + wait);
        if (holder != null || queue.size() > 1) {
            wakeAt(user.queueDeadline);
        }
    }

    void release(PortUser user) {
        assertHandling();
        queue.remove(user);
        if (user == holder) {
            holder = null;
            operation = Operation.NONE;
            changed = true;
        }
    }

    void write(PortUser user, byte[] bytes, long nanos) {
        begin(user, Operation.WRITE);
        writer.begin(bytes, nanos);
    }

    void read(PortUser user, Framing ends, long replyNanos, long pauseNanos) {
        begin(user, Operation.READ);
        reader.begin(ends, replyNanos, pauseNanos);
    }

    void expectAnswer(PortUser user, long nanos) {
        assertHandling();
        reader.expectAnswer(user, nanos);
    }

    void begin(PortUser user, Operation next) {
        assertHandling();
        if (user != holder || operation != Operation.NONE) {
            throw new IllegalStateException(user.name() + " has no turn at " + port.name() + ", or is still busy");
        }
        operation = next;
        triedToConnect = false;
        changed = true;
    }

    private void assertHandling() {
        assert port.loop.inEventLoop() && handling : "use " + port.name() + " in a callback, or through Port.execute";
    }

    String holderName() {
        return holder == null ? "" : holder.name();
    }

    void received(ByteBuf bytes) {
        input.add(bytes, holder != null, clock.nanoTime());
    }

    void discardInput() {
        input.tail.forget();
        input.discard();
    }

    private void stepSafely() {
        try {
            step();
        } catch (RuntimeException | AssertionError e) {
            PortUser user = holder;
            LoggerFactory.getLogger(Dispatcher.class).error("A driver on the port {} failed", port.name(), e);
            if (user != null) {
                release(user);
                port.guard(() -> user.failed(new PortException(port, Reason.DRIVER, e.toString())));
            }
        }
    }

    private void step() {
        PortUser user = holder;
        if (user == null) {
            grant();
            return;
        }
        switch (operation) {
            case NONE -> {}
            case CONNECT -> {
                if (reach(user)) {
                    finish(user);
                }
            }
            case DISCONNECT -> {
                line.disconnect("disconnected by " + user.name());
                finish(user);
            }
            case FLUSH -> {
                input.discard();
                finish(user);
            }
            case WRITE -> {
                if (writer.step(user)) {
                    reader.requestSent();
                    finish(user);
                }
            }
            case READ -> reader.step(user);
        }
    }

    private void grant() {
        PortUser next = queue.poll();
        if (next != null) {
            holder = next;
            next.turns++;
            reader.turnBegins();
            changed = true;
            port.add(Counter.TRANSACTIONS, 1);
            port.trace().flow(next.name(), "has its turn");
            next.granted();
        }
    }

    /** Says whether the port can be used. If not, it is connecting, or the operation has failed. */
    boolean reach(PortUser user) {
        if (!port.isEnabled()) {
            fail(user, Reason.DISABLED, "the port is disabled");
            return false;
        } else if (!line.isConnected() && !triedToConnect) {
            triedToConnect = true;
            line.connectOnDemand(operation == Operation.CONNECT);
        }
        if (!line.isConnected() && !line.isConnecting()) {
            fail(user, Reason.DISCONNECTED, line.problem());
        }
        return line.isConnected();
    }

    /** Says whether there is time left to wait. If so, the port will be woken after it. */
    boolean waits(long left, long now) {
        if (left > 0) {
            wakeAt(now + left);
        }
        return left > 0;
    }

    private void finish(PortUser user) {
        endOperation();
        user.done();
    }

    void fail(PortUser user, Reason reason, String cause) {
        endOperation();
        if (reason != Reason.DISCONNECTED && reason != Reason.DISABLED) {
            port.noteEvent(Trace.WARNING, cause);
        }
        user.failed(new PortException(port, reason, cause));
    }

    void endOperation() {
        operation = Operation.NONE;
        changed = true;
    }

    /** If the deadline has not passed, the port will be woken then. */
    boolean hasPassed(long deadline, long now) {
        if (deadline - now > 0) {
            wakeAt(deadline);
        }
        return deadline - now <= 0;
    }

    private void wakeAt(long deadline) {
        if (timer == null || deadline - timerDeadline < 0) {
            if (timer != null) {
                timer.cancel();
            }
            timerDeadline = deadline;
            timer = clock.scheduleAt(deadline, () -> port.execute(() -> wake(deadline)));
        }
    }

    private void wake(long deadline) {
        if (deadline != timerDeadline) {
            return;
        }
        timer = null;
        for (PortUser user : queue.expire(clock.nanoTime(), this::wakeAt)) {
            port.add(Counter.QUEUE_TIMEOUTS, 1);
            PortException cause = line.isConnected()
                    ? new PortException(port, Reason.BUSY, "the port stayed busy")
                    : new PortException(port, Reason.DISCONNECTED, line.problem());
            port.guard(() -> user.failed(cause));
        }
    }

    static String millis(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(nanos) + " ms";
    }
}
