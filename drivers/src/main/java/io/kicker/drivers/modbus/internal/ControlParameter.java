package io.kicker.drivers.modbus.internal;

import io.kicker.channel.Sample;
import io.kicker.drivers.asyn.internal.support.AsynLink;
import io.kicker.drivers.asyn.internal.support.Binding;
import io.kicker.drivers.asyn.internal.support.Binding.Kind;
import io.kicker.drivers.asyn.internal.support.Parameter;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.port.PortView;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.ScalarType;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statistic or a setting of a Modbus port itself, such as {@code READ_OK} or {@code POLL_DELAY}. */
final class ControlParameter implements Parameter {
    private final ModbusPort port;
    private final String name;
    private final Supplier<Object> getter;
    private final @Nullable Consumer<Sample> setter;
    private final Runnable announcer = this::announce;

    // On the line's loop.
    private @Nullable Consumer<Sample> listener;
    private @Nullable Object announced;

    private ControlParameter(ModbusPort port, String name, Supplier<Object> getter, @Nullable Consumer<Sample> setter) {
        this.port = port;
        this.name = name;
        this.getter = getter;
        this.setter = setter;
    }

    /** Null if the link names none. */
    static @Nullable Parameter find(ModbusPort port, Binding binding) throws DeviceException {
        String name = binding.link().parameter().strip().toUpperCase(Locale.ROOT);
        Statistics counts = port.statistics;
        Supplier<Object> getter = switch (name) {
            case "READ_OK" -> counts::reads;
            case "WRITE_OK" -> counts::writes;
            case "IO_ERRORS" -> counts::errors;
            case "LAST_IO_TIME" -> counts::lastTime;
            case "MAX_IO_TIME" -> counts::longestTime;
            case "HISTOGRAM_BIN_TIME" -> counts::binTime;
            case "ENABLE_HISTOGRAM" -> () -> counts.isHistogramOn() ? 1 : 0;
            case "READ_HISTOGRAM" -> () -> first(binding.capacity(), counts.histogram());
            case "HISTOGRAM_TIME_AXIS" -> () -> first(binding.capacity(), counts.timeAxis());
            case "POLL_DELAY" -> port.block::delay;
            case "MODBUS_READ" -> () -> 0;
            default -> null;
        };
        if (getter == null) {
            return null;
        } else if (binding.kind() == Kind.OCTET || binding.kind().isScalar() == (getter.get() instanceof Array)) {
            throw AsynLink.fault(name + " does not suit this DTYP");
        }
        return new ControlParameter(
                port,
                name,
                getter,
                switch (name) {
                    case "HISTOGRAM_BIN_TIME" -> value -> counts.setBinTime((int) value.getLong());
                    case "ENABLE_HISTOGRAM" -> value -> counts.switchHistogram(value.getLong() != 0);
                    case "POLL_DELAY" -> value -> port.block.setDelay(value.getDouble());
                    case "MODBUS_READ" -> value -> port.block.pollSoon();
                    default -> null;
                });
    }

    private static Array first(int count, int[] values) {
        return Array.wrap(ScalarType.INT, Arrays.copyOf(values, Math.min(count, values.length)));
    }

    @Override
    public PortView port() {
        return port;
    }

    @Override
    public CompletionStage<?> read(Sample into) {
        into.setValue(getter.get());
        return Device.DONE;
    }

    @Override
    public CompletionStage<?> write(Sample value) throws DeviceException {
        if (setter == null) {
            throw new DeviceException(Condition.WRITE, Objects.requireNonNull(whyReadOnly()));
        }
        setter.accept(value);
        port.lower().execute(port.statistics::announce);
        return Device.DONE;
    }

    @Override
    public @Nullable String whyReadOnly() {
        return setter == null ? port.name() + ": " + name + " cannot be written" : null;
    }

    /** The histogram's settings are left to the database. */
    @Override
    public boolean hasFirstValue() {
        return name.equals("POLL_DELAY");
    }

    @Override
    public boolean interrupts() {
        return true;
    }

    @Override
    public void listen(@Nullable Consumer<Sample> next) {
        port.lower().execute(() -> {
            port.statistics.listeners.remove(announcer);
            listener = next;
            announced = null;
            if (next != null) {
                port.statistics.listeners.add(announcer);
                announce();
            }
        });
    }

    private void announce() {
        Object value = getter.get();
        if (listener != null && !value.equals(announced)) {
            announced = value;
            listener.accept(
                    new Sample().setValue(value).setTime(port.lower().clock().epochNanos(), 0));
        }
    }
}
