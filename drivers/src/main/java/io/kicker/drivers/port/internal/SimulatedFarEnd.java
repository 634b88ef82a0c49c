package io.kicker.drivers.port.internal;

import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The far end of every port in a simulation. It shows the address and options of the real one, which it never opens.
 * Drivers add the {@link Instrument}s that answer, and a user can give it a {@link Fault}.
 */
public final class SimulatedFarEnd implements FarEnd {
    static final double USUAL_DELAY_SECONDS = 0.5;

    /** Turns digits and letters into bytes that are neither. */
    private static final int GARBLING = 0xaa;

    /** What can be wrong with a simulated port. */
    public enum Fault {
        NONE,
        /** The connection is lost, and cannot be made. */
        DEAD,
        /** The connection stays, but the instrument hears and says nothing. */
        SILENT,
        /** Replies come late. */
        SLOW,
        /** Replies are damaged, apart from CR and LF. */
        GARBLED
    }

    private final Port port;
    private final @Nullable FarEnd real;
    private final List<Instrument> instruments = new CopyOnWriteArrayList<>();
    private volatile Fault fault = Fault.NONE;
    private volatile double delaySeconds = USUAL_DELAY_SECONDS;

    /** On the port's loop. */
    private @Nullable Session session;

    /** @param real null for a port that the script has made with a command that Kicker lacks */
    SimulatedFarEnd(Port port, @Nullable FarEnd real) {
        this.port = port;
        this.real = real;
    }

    /** Adds an instrument. If there are several, the first that has an answer gives it. */
    public void add(Instrument instrument) {
        instruments.add(instrument);
    }

    /** The record or command whose turn it is, for an instrument that finds a request ambiguous. On the port's loop. */
    public String asker() {
        return port.dispatcher.holderName();
    }

    /** Sends bytes that nobody has asked for. On the port's loop. */
    public void announce(byte[] bytes) {
        if (session != null && fault != Fault.SILENT) {
            session.answer(bytes);
        }
    }

    void setFault(Fault value) {
        Fault before = fault;
        fault = value;
        port.execute(() -> {
            if (value == Fault.DEAD && session != null) {
                session.receiver.closed("the simulated port is dead");
            } else if (before == Fault.DEAD) {
                port.setAutoConnect(port.isAutoConnect()); // Spares a test the wait for the next attempt.
            }
        });
    }

    void setDelay(double seconds) {
        delaySeconds = seconds;
    }

    @Override
    public String address() {
        return (real == null ? port.name() : real.address()) + " (simulated)";
    }

    @Override
    public Map<String, String> options() {
        return real == null ? Map.of() : real.options();
    }

    @Override
    public boolean setOption(String key, String value) {
        return real == null ? FarEnd.super.setOption(key, value) : real.setOption(key, value);
    }

    @Override
    public Connection open(EventLoop loop, Receiver receiver) {
        var opened = new Session(receiver);
        if (fault == Fault.DEAD) {
            receiver.closed("the simulated port is dead");
        } else {
            session = opened;
            // Later, so that the port has the connection before anyone writes to it.
            port.execute(receiver::opened);
        }
        return opened;
    }

    private static byte[] garble(byte[] bytes) {
        byte[] garbled = bytes.clone();
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] != '\r' && bytes[i] != '\n') {
                garbled[i] = (byte) (bytes[i] ^ GARBLING);
            }
        }
        return garbled;
    }

    /** Answers within the write, so that no clock, however fast, can time a healthy instrument out. */
    private final class Session implements Connection {
        private final Receiver receiver;

        Session(Receiver receiver) {
            this.receiver = receiver;
        }

        @Override
        public void send(byte[] bytes) {
            receiver.sent();
            ask(instrument -> instrument.reply(bytes));
        }

        @Override
        public void listen() {
            ask(Instrument::unasked);
        }

        private void ask(Function<Instrument, byte[]> question) {
            if (fault != Fault.SILENT && fault != Fault.DEAD) {
                instruments.stream()
                        .map(question)
                        .filter(bytes -> bytes.length > 0)
                        .findFirst()
                        .ifPresent(this::answer);
            }
        }

        void answer(byte[] bytes) {
            switch (fault) {
                case SLOW -> port.after((long) (delaySeconds * 1e9), () -> deliver(bytes));
                case GARBLED -> deliver(garble(bytes));
                default -> deliver(bytes);
            }
        }

        private void deliver(byte[] bytes) {
            receiver.received(Unpooled.wrappedBuffer(bytes));
        }

        @Override
        public void close() {
            if (session == this) {
                session = null;
            }
        }
    }
}
