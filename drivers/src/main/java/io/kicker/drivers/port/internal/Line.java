package io.kicker.drivers.port.internal;

import io.kicker.ioc.port.PortView.Counter;
import io.kicker.ioc.port.PortView.State;
import io.kicker.ioc.time.Clock;
import io.kicker.network.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a port connected to its far end. It belongs to the port's loop, but any thread may ask for its state. */
final class Line {
    private static final long SECOND = 1_000_000_000;
    private static final long CONNECT_TIMEOUT = 5 * SECOND;
    private static final long LONGEST_RETRY = 4 * SECOND;

    /** For this long after a failure, requests fail at once, so that a whole queue does not try one by one. */
    private static final long HOLD_OFF = SECOND / 4;

    private final Port port;
    private final FarEnd farEnd;
    private volatile State state = State.DISCONNECTED;
    private volatile String problem = "not connected";
    private @Nullable Attempt present;
    private Clock.@Nullable Timer timer;
    private boolean sending;
    private boolean isKnownDown;
    private long holdOffEnd;
    private long retry = SECOND;

    Line(Port port, FarEnd farEnd) {
        this.port = port;
        this.farEnd = farEnd;
        holdOffEnd = port.clock().nanoTime();
    }

    State state() {
        return state;
    }

    String problem() {
        return problem;
    }

    boolean isConnected() {
        return state == State.CONNECTED;
    }

    boolean isConnecting() {
        return state == State.CONNECTING;
    }

    /** Whether the last bytes have not been handed on. That stays so if the connection is lost first. */
    boolean isSending() {
        return sending;
    }

    /** Whether a link model is in the middle of handing over some input. */
    boolean isInputArriving() {
        return present != null && present.path != null && present.path.isInputArriving();
    }

    void connectOnDemand(boolean explicit) {
        if (explicit || (port.isAutoConnect() && port.clock().nanoTime() - holdOffEnd >= 0)) {
            connect();
        }
    }

    /** Connects a port that is meant to stay connected. */
    void keepUp() {
        if (port.isAutoConnect() && port.isEnabled() && !farEnd.hangsUp()) {
            connect();
        }
    }

    void connect() {
        if (present != null) {
            return;
        }
        var attempt = new Attempt();
        present = attempt;
        state = State.CONNECTING;
        setTimer(CONNECT_TIMEOUT, () -> {
            if (!attempt.isOpen) {
                attempt.end("no connection in 5 s");
            }
        });
        try {
            FarEnd.Connection connection = farEnd.open(port.loop, attempt);
            attempt.connection = connection;
            if (present != attempt) {
                connection.close();
            }
        } catch (RuntimeException e) {
            attempt.end(e.toString());
        }
    }

    void disconnect(String cause) {
        if (present != null) {
            present.end(cause);
        }
    }

    void followWire() {
        if (isConnected()) {
            Objects.requireNonNull(present).path();
        }
    }

    void send(byte[] bytes) {
        sending = true;
        Objects.requireNonNull(present).send(bytes);
    }

    void listen() {
        if (present != null && present.connection != null) {
            present.connection.listen();
        }
    }

    private void setTimer(long nanos, Runnable task) {
        cancelTimer();
        timer = port.after(nanos, task);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel();
        }
    }

    /** One connection. What its far end says after it has ended is ignored. */
    private final class Attempt implements FarEnd.Receiver {
        private FarEnd.@Nullable Connection connection;
        private @Nullable WiredPath path;
        private boolean isOpen;

        private void handle(Runnable event) {
            if (present == this) {
                port.dispatcher.handle(event);
            }
        }

        @Override
        public void opened() {
            handle(() -> {
                cancelTimer();
                isOpen = true;
                state = State.CONNECTED;
                problem = "";
                port.dispatcher.discardInput();
                port.add(Counter.CONNECTS, 1);
                boolean isNews = isKnownDown || !farEnd.hangsUp() || port.count(Counter.CONNECTS) == 1;
                port.noteEvent(isKnownDown ? Trace.ERROR : Trace.FLOW, "connected to " + farEnd.address());
                isKnownDown = false;
                if (isNews) {
                    port.tell(listener -> listener.connectionChanged(true));
                }
            });
        }

        void send(byte[] bytes) {
            WiredPath wired = path();
            FarEnd.Connection open = Objects.requireNonNull(connection);
            if (wired == null) {
                open.send(bytes);
            } else if (wired.carry(Wire.Direction.TO_SERVER, bytes, open::send)) {
                sending = false;
            } else {
                end("the link model is full");
            }
        }

        @Override
        public void sent() {
            handle(() -> sending = false);
        }

        @Override
        public void received(ByteBuf bytes) {
            handle(() -> {
                WiredPath wired = path();
                if (wired == null) {
                    arrive(bytes);
                } else if (!wired.carry(
                        Wire.Direction.TO_CLIENT,
                        ByteBufUtil.getBytes(bytes),
                        late -> arrive(Unpooled.wrappedBuffer(late)))) {
                    end("the link model is full");
                }
            });
        }

        private void arrive(ByteBuf bytes) {
            retry = SECOND;
            port.noteReceived(bytes);
            port.dispatcher.received(bytes);
        }

        /** The path through the port's present wire. What an earlier wire still holds arrives at once. */
        @SuppressWarnings("ReferenceEquality") // a wire is known by its identity
        private @Nullable WiredPath path() {
            Wire wire = port.wire();
            if (path != null && path.wire != wire) {
                WiredPath old = path;
                path = null;
                old.deliverAll(Wire.Direction.TO_SERVER);
                old.close();
            }
            if (path == null && wire != null) {
                path = new WiredPath(port, wire);
            }
            return path;
        }

        @Override
        public void closed(String cause) {
            handle(() -> end(cause));
        }

        void end(String cause) {
            if (present != this) {
                return;
            }
            present = null;
            if (path != null) {
                path.close();
            }
            if (connection != null) {
                connection.close();
            }
            problem = cause;
            state = State.DISCONNECTED;
            port.add(isOpen ? Counter.DISCONNECTS : Counter.FAILED_CONNECTS, 1);
            holdOffEnd = port.clock().nanoTime() + (isOpen ? 0 : HOLD_OFF);
            setTimer(retry, Line.this::keepUp);
            retry = Math.min(2 * retry, LONGEST_RETRY);
            if (!isKnownDown && !(isOpen && farEnd.hangsUp())) {
                isKnownDown = true;
                port.noteEvent(
                        Trace.ERROR, (isOpen ? "lost " : "cannot connect to ") + farEnd.address() + ": " + cause);
                port.tell(listener -> listener.connectionChanged(false));
            }
        }
    }
}
