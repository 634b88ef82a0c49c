package io.kicker.services.iocstats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.text.Printable;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The devices of one IOC's iocStats records, and the timers that process those whose SCAN is {@code I/O Intr}. */
final class StatsDevices {
    private static final Alarm UNAVAILABLE = new Alarm(Severity.INVALID, Condition.UDF, "no such figure on this JVM");
    private static final double SHORTEST_SECONDS = 0.1;
    private static final double LONGEST_SECONDS = 1e6;

    private final DriverContext context;
    private final Figures figures;
    private final Map<String, Rate> rates = new ConcurrentHashMap<>();

    StatsDevices(DriverContext context) {
        this.context = context;
        figures = new Figures(context);
    }

    void check(String dtyp, DeviceLink link) {
        if (!link.isOutput()) {
            figure(dtyp, link);
        } else if (!Figure.RATES.containsKey(link.address().strip())) {
            throw new IllegalArgumentException("iocStats has no rate " + Printable.quote(link.address()));
        }
    }

    Device connect(String dtyp, DeviceLink link) {
        if (link.isOutput()) {
            check(dtyp, link);
            return rate(link.address().strip());
        }
        Figure figure = figure(dtyp, link);
        if (!figure.rate().isEmpty()) {
            rate(figure.rate()).records.add(link);
        }
        context.onStart(link::interrupt);
        return new Input(figure, link);
    }

    private Figure figure(String dtyp, DeviceLink link) {
        String address = link.address().strip();
        return switch (dtyp) {
            case IocStatsPlugin.VARIABLE -> figures.variable(address);
            case IocStatsPlugin.EPICS_VARIABLE -> figures.epicsVariable(address);
            case IocStatsPlugin.CLUSTERS -> Figure.MEANINGLESS;
            default -> figures.named(address);
        };
    }

    private Rate rate(String name) {
        return rates.computeIfAbsent(name, absent -> {
            var rate = new Rate();
            rate.setPeriod(Figure.RATES.getOrDefault(name, 0));
            context.onClose(() -> rate.setPeriod(0));
            return rate;
        });
    }

    private record Input(Figure figure, DeviceLink link) implements Device {
        @Override
        public void read(Sample into) {
            Object value = figure.source().get();
            boolean characters = link.capacity() > 1
                    && link.valueType().isInteger()
                    && link.valueType().width() == 1;
            if (value.equals(Double.NaN)) {
                into.setAlarm(UNAVAILABLE);
                value = link.valueType().isFloating() ? value : "<not available>";
            }
            if (characters && value instanceof String text) {
                byte[] bytes = text.getBytes(UTF_8);
                int length = Math.min(bytes.length, link.capacity() - 1);
                into.setArray(Array.wrap(ScalarType.BYTE, Arrays.copyOf(Arrays.copyOf(bytes, length), length + 1)));
            } else {
                into.setValue(value);
            }
        }

        @Override
        public boolean neverBlocks() {
            return !figure.blocks();
        }
    }

    /** A timer, which is also the device of the record that sets its period. */
    private final class Rate implements Device {
        final List<DeviceLink> records = new CopyOnWriteArrayList<>();
        private Clock.@Nullable Timer timer;
        private double seconds;

        /** A period that is not positive stops it. */
        synchronized void setPeriod(double period) {
            seconds = period;
            if (timer != null) {
                timer.cancel();
            }
            long nanos = (long) (1e9 * Math.max(SHORTEST_SECONDS, Math.min(period, LONGEST_SECONDS)));
            timer = period > 0 ? context.clock().schedule(Duration.ofNanos(nanos), this::expire) : null;
        }

        private void expire() {
            synchronized (this) {
                setPeriod(seconds);
            }
            records.forEach(DeviceLink::interrupt);
        }

        @Override
        public void write(Sample value) {
            setPeriod(value.getDouble());
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
