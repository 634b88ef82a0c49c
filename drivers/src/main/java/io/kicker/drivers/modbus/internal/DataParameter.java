package io.kicker.drivers.modbus.internal;

import io.kicker.channel.Sample;
import io.kicker.drivers.asyn.internal.support.AsynLink;
import io.kicker.drivers.asyn.internal.support.Binding;
import io.kicker.drivers.asyn.internal.support.Binding.Kind;
import io.kicker.drivers.asyn.internal.support.Parameter;
import io.kicker.drivers.modbus.internal.frame.FunctionCode;
import io.kicker.drivers.modbus.internal.frame.ModbusRequest;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.port.PortView;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Severity;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bits or registers of a PLC that one record reads or writes. */
final class DataParameter implements Parameter, Block.Watcher {
    private static final Range REGISTER = new Range(0, Layout.WHOLE_WORD);

    private final ModbusPort port;
    private final ModbusPort.Config config;
    private final FunctionCode function;
    private final Layout layout;
    private final int priority;

    /** Where the value is in the words that are read. */
    private final int offset;

    /** Where it is in the PLC. */
    private final int address;

    /** The words from there to the end of the port. */
    private final int room;

    private final Sample heard = new Sample();
    private volatile @Nullable Consumer<Sample> listener;

    /** Whether a put has set a simulated PLC since the last read. The last poll may be older than that. */
    private volatile boolean wasSet;

    DataParameter(ModbusPort port, Binding binding) throws DeviceException {
        this.port = port;
        config = port.config;
        function = config.function();
        layout = Layout.of(config, binding);
        priority = binding.priority();
        int given = binding.link().address();
        int end = config.isAbsolute() ? ModbusPort.ADDRESSES : config.length();
        // The modbus module lets a write run past the end of its port.
        int words = config.polls() || config.isAbsolute() ? layout.type().words : 1;
        if (given < 0 || given > end - words) {
            String what = words == 1 ? "the address " + given : layout.type() + " at " + given;
            throw AsynLink.fault(what + " is outside " + port.name() + ", which has 0 to " + (end - 1));
        }
        offset = config.isAbsolute() ? 0 : given;
        address = config.isAbsolute() ? given : config.start() + given;
        room = Math.min(config.length(), end - given);
    }

    @Override
    public PortView port() {
        return port;
    }

    @Override
    public CompletionStage<?> read(Sample into) throws DeviceException {
        CompletableFuture<int[]> reading = reading();
        if (reading.isDone() && !reading.isCompletedExceptionally() && !config.isAbsolute()) {
            layout.decode(reading.join(), offset, into);
            return Device.DONE;
        }
        return reading.thenAccept(words -> {
            try {
                layout.decode(words, offset, into);
            } catch (DeviceException e) {
                throw new CompletionException(e);
            }
        });
    }

    private CompletableFuture<int[]> reading() throws DeviceException {
        if (!hasFirstValue()) {
            String cause = config.polls() ? " has not been polled yet" : " does not read this value";
            throw new DeviceException(Condition.READ, port.name() + cause);
        } else if (config.isAbsolute()) {
            return port.client.fetch(priority, config.read(address, layout.wordsToRead(room)));
        } else if (wasSet) {
            wasSet = false;
            return port.block.fetch();
        }
        return config.polls() ? Objects.requireNonNull(port.block.latest()) : port.block.once();
    }

    @Override
    public boolean hasFirstValue() {
        if (function.writes()) {
            return config.pollMillis() != 0 && (config.isAbsolute() || layout.type().words <= room);
        }
        return config.isAbsolute() || port.block.latest() != null;
    }

    @Override
    public @Nullable String whyReadOnly() {
        boolean isScalar = layout.kind().isScalar();
        if (function.writes() && (isScalar ? function != FunctionCode.WRITE_COILS : function.writesMany())) {
            return null;
        }
        String what = !function.writes() ? "" : isScalar ? " single values" : " arrays or text";
        return port.name() + ": function " + function.number() + " does not write" + what;
    }

    @Override
    public CompletionStage<?> write(Sample value) throws DeviceException {
        String refusal = whyReadOnly();
        if (refusal != null) {
            throw new DeviceException(Condition.WRITE, refusal);
        }
        int[] words = layout.encode(value, room);
        if (words.length == 0) {
            return Device.DONE;
        } else if (layout.kind() == Kind.DIGITAL && !layout.isBits() && layout.mask() != Layout.WHOLE_WORD) {
            return port.client.change(
                    priority, config.read(address, 1), old -> writes((old[0] & ~layout.mask()) | words[0]));
        }
        List<ModbusRequest> requests = writes(words);
        return port.client.change(priority, requests.get(0), reply -> requests.subList(1, requests.size()));
    }

    private List<ModbusRequest> writes(int... words) {
        if (function.writesMany() || words.length == 1) {
            return List.of(ModbusRequest.write(function, address, words));
        }
        return IntStream.range(0, words.length)
                .mapToObj(i -> ModbusRequest.write(function, address + i, words[i]))
                .toList();
    }

    @Override
    public boolean isSimulated() {
        return port.simulated != null;
    }

    @Override
    public void simulate(Sample value) throws DeviceException {
        int[] words = layout.encode(value, room);
        int mask = layout.kind() == Kind.DIGITAL && !layout.isBits() ? layout.mask() : Layout.WHOLE_WORD;
        Objects.requireNonNull(port.simulated).setBits(config.unit(), config.read(address, words.length), mask, words);
        wasSet = true;
        port.block.pollSoon();
    }

    @Override
    public boolean interrupts() {
        return config.polls();
    }

    @Override
    public void listen(@Nullable Consumer<Sample> next) {
        listener = next;
        if (config.polls()) {
            port.block.watch(this, next != null);
        }
    }

    @Override
    public void polled(int[] words, int @Nullable [] before, long time) {
        if (before == null || layout.isNews(words, before, offset)) {
            try {
                layout.decode(words, offset, heard);
                tell(Alarm.NONE, time);
            } catch (DeviceException e) {
                tell(new Alarm(Severity.INVALID, e.condition(), String.valueOf(e.getMessage())), time);
            }
        }
    }

    @Override
    public void failed(Alarm cause, long time) {
        tell(cause, time);
    }

    private void tell(Alarm alarm, long time) {
        Consumer<Sample> now = listener;
        if (now != null) {
            now.accept(heard.setAlarm(alarm).setTime(time, 0));
        }
    }

    @Override
    public Range bounds() {
        return REGISTER;
    }
}
