package io.kicker.ioc.internal.record.detector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value of a driver, and the records that hear of its changes. The monitor of {@link Callbacks} guards it. */
final class Parameter {
    /** The most changes that wait for one record. Later ones are merged with the last. */
    private static final int MOST_WAITING = 10;

    private final Callbacks callbacks;
    private final Runnable written;
    private final List<Connection> listeners = new ArrayList<>();
    private @Nullable Object value;

    /** @param written runs when a record has written the value */
    Parameter(Callbacks callbacks, Runnable written) {
        this.callbacks = callbacks;
        this.written = written;
    }

    double number() {
        return value instanceof Number number ? number.doubleValue() : 0;
    }

    String text() {
        return value instanceof String text ? text : "";
    }

    /** An array always counts as a change, as each frame is news. */
    void set(Object next) {
        boolean same = next instanceof Number number
                ? value instanceof Number && number.doubleValue() == number()
                : next instanceof String && next.equals(value);
        value = next;
        if (!same) {
            listeners.forEach(listener -> listener.hear(next));
        }
    }

    Device connect(DeviceLink link) {
        var connection = new Connection(link);
        boolean readsBack = link.recordType().equals("busy")
                || !link.info().getOrDefault("asyn:READBACK", "0").equals("0");
        synchronized (callbacks) {
            if (!connection.writes) {
                listeners.add(connection);
            } else if (readsBack && link.isOutput()) {
                // A client that sees Acquire_RBV fall may write Acquire at once, so that must have fallen already.
                listeners.add(0, connection);
            }
        }
        if (!connection.writes) {
            link.interrupt();
        }
        return connection;
    }

    private final class Connection implements Device {
        private final DeviceLink link;
        private final boolean writes;
        private final boolean textInBytes;
        private int waiting;

        /** What an output holds, as far as is known here. */
        private double held;

        Connection(DeviceLink link) {
            this.link = link;
            String dtyp = link.field("DTYP").orElseThrow().getString();
            // A waveform is an input record even when it writes.
            writes = link.isOutput() || dtyp.endsWith("Write") || dtyp.endsWith("Out");
            textInBytes = dtyp.startsWith("asynOctet") && link.recordType().equals("waveform");
        }

        void hear(Object next) {
            if (waiting < MOST_WAITING) {
                waiting++;
                callbacks.add(() -> deliver(next));
            }
        }

        private void deliver(Object queued) {
            var sample = new Sample().setTime(link.clock().epochNanos(), 0);
            synchronized (callbacks) {
                waiting--;
                if (writes && (waiting > 0 || held == number())) {
                    return;
                }
                held = number();
                fill(sample, waiting > 0 ? queued : value);
            }
            link.interrupt(sample, isRaw() ? Transferred.RVAL : Transferred.VAL);
        }

        private boolean fill(Sample into, @Nullable Object from) {
            if (textInBytes && from instanceof String text) {
                into.setArray(Array.wrap(ScalarType.BYTE, (text + '\0').getBytes(UTF_8)));
            } else if (from != null) {
                into.setValue(from);
            }
            return from != null;
        }

        @Override
        public void read(Sample into) {
            if (writes) {
                write(into);
            } else {
                synchronized (callbacks) {
                    fill(into, value);
                }
            }
        }

        @Override
        public boolean readInitial(Sample into) {
            synchronized (callbacks) {
                return fill(into, value);
            }
        }

        @Override
        public void write(Sample sample) {
            synchronized (callbacks) {
                set(textInBytes && sample.isArray() ? textOf(sample.getArray()) : sample.value());
                held = number();
                written.run();
            }
        }

        /** A driver's template gives the states of these records their numbers. */
        @Override
        public boolean isRaw() {
            return link.recordType().equals("mbbi") || link.recordType().equals("mbbo");
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }

    private static String textOf(Array bytes) {
        return UTF_8.decode(bytes.asBytes(ByteOrder.BIG_ENDIAN)).toString().split("\0", 2)[0];
    }
}
