package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Joins one record to the {@link Device} that a plug-in made for it. */
final class PluginDriver implements RecordDevice, DeviceLink {
    private final DbRecord record;
    private final DeviceSupport support;
    private final String address;
    private final boolean output;
    private final ExecutorService pool;
    private final Executor interrupts;
    private final UserCall call;
    private final AtomicBoolean interrupted = new AtomicBoolean();
    private volatile @Nullable Connected connected;
    private volatile String fault = "the device is not connected yet";
    private Sample sample = new Sample();

    /** A device with what it said of itself, so that none of its methods need be called under a lock. */
    private record Connected(
            Device device,
            boolean raw,
            Range rawRange,
            @Nullable ExecutorService pool,
            Duration timeout,
            @Nullable Sample initial) {}

    private final UserCall.Work inlineTransfer = () -> transfer(sample);

    PluginDriver(DbRecord record, LinkField link, DeviceSupport support, ExecutorService pool, Executor interrupts) {
        this.record = record;
        this.support = support;
        this.pool = pool;
        this.interrupts = interrupts;
        String text = link.text(record);
        address = text.startsWith("@") ? text.substring(1) : text;
        output = link.role() == LinkField.Role.OUTPUT;
        call = new UserCall(record, output ? Condition.WRITE : Condition.READ);
    }

    void connect() {
        try {
            Device device = support.connect(this);
            connected = new Connected(
                    device,
                    device.isRaw(),
                    device.rawRange(),
                    device.neverBlocks() ? null : pool,
                    device.timeout(),
                    initialOf(device));
        } catch (Throwable e) {
            fault = Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
            LoggerFactory.getLogger(PluginDriver.class).warn("{} has no device: {}", record, e.toString());
        }
    }

    private @Nullable Sample initialOf(Device device) throws InterruptedException {
        var initial = new Sample();
        try {
            return output && device.readInitial(initial) ? initial : null;
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(PluginDriver.class).warn("{} starts undefined: {}", record, e.toString());
            return null;
        }
    }

    void close() {
        Connected last = connected;
        try {
            if (last != null) {
                last.device().close();
            }
        } catch (Throwable e) {
            LoggerFactory.getLogger(PluginDriver.class).warn("The device of {} failed to close", record, e);
        }
    }

    @Override
    public boolean isRaw() {
        Connected now = connected;
        return now != null && now.raw();
    }

    @Override
    public Range rawRange() {
        Connected now = connected;
        return now == null ? Range.UNSET : now.rawRange();
    }

    @Override
    public @Nullable Sample initialValue() {
        Connected now = connected;
        return now == null ? null : now.initial();
    }

    @Override
    public @Nullable Sample read(DbRecord self, RecordField target) {
        return exchange(target) ? sample : null;
    }

    @Override
    public void write(DbRecord self, RecordField value) {
        exchange(value);
    }

    private boolean exchange(RecordField field) {
        if (!(record.control().isRepeating() ? call.finish() : begin(field))) {
            return false;
        }
        Alarm alarm = sample.alarm();
        LinkSpec.Inheritance.MSS.pass(alarm, record);
        if (!output && record.type().common().wantsDeviceTime(record)) {
            record.setTime(sample.epochNanos());
        }
        return true;
    }

    private boolean begin(RecordField field) {
        Connected now = connected;
        if (now == null) {
            record.raise(Condition.COMM, Severity.INVALID, fault);
            record.control().fail();
            return false;
        }
        // A call that was given up on may yet write to its sample.
        if (now.pool() != null || call.hasFailed()) {
            sample = new Sample();
        }
        Sample own = sample.setAlarm(Alarm.NONE);
        field.read(record, own);
        record.type().common().readPresentTime(record, own);
        return call.run(now.pool() == null ? inlineTransfer : () -> transfer(own), now.pool(), now.timeout());
    }

    private CompletionStage<?> transfer(Sample value) throws IOException, InterruptedException {
        Device device = Objects.requireNonNull(connected).device();
        return output ? device.startWrite(value) : device.startRead(value);
    }

    @Override
    public void interrupt() {
        // The device's thread may hold any lock, so the record is processed on another.
        if (interrupted.compareAndSet(false, true)) {
            record.engine().scans().whenRunning(() -> interrupts.execute(() -> record.locked(this::answerInterrupt)));
        }
    }

    private void answerInterrupt(DbRecord self) {
        interrupted.set(false);
        if (record.type().common().scan.get(record) == Scans.INTERRUPT) {
            record.processWhenFree();
        }
    }

    @Override
    public String recordName() {
        return record.name();
    }

    @Override
    public String recordType() {
        return record.type().name();
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public boolean isOutput() {
        return output;
    }

    @Override
    public ScalarType valueType() {
        return record.type().value().type(record);
    }

    @Override
    public int capacity() {
        return record.type().value().capacity(record);
    }

    @Override
    public Map<String, String> info() {
        return Collections.unmodifiableMap(record.info());
    }

    @Override
    public Clock clock() {
        return record.engine().clock();
    }

    @Override
    public Settings settings() {
        return record.engine().settings();
    }
}
