package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.Failure;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Transferred;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Joins one record to the {@link Device} that a plug-in made for it. */
final class PluginDriver implements RecordDevice {
    private static final double LONGEST_RETRY_SECONDS = 8;

    private final DbRecord record;
    private final String dtyp;
    private final DeviceSupport support;
    private final UserCode userCode;
    private final RecordAccess link;
    private final boolean output;
    private final UserCall call;
    private final Interrupts interrupts;
    private final InitialValue initial;
    private final UserCall.Work inlineTransfer;

    /** What {@link #connect} has made. The record sees it only at moments when it can adapt to it. */
    private volatile @Nullable ConnectedDevice made;

    private volatile Alarm fault = new Alarm(Severity.INVALID, Condition.COMM, "the device is not connected yet");
    private volatile double retrySeconds;
    private volatile Clock.Timer retryTimer = () -> {};
    private final AtomicBoolean awaitsRetry = new AtomicBoolean();
    private @Nullable ConnectedDevice connected;
    private @Nullable Supplier<Object> replacement;
    private boolean started;
    private boolean interruptsWanted;
    private Sample sample = new Sample();
    private Transferred transferred = Transferred.VAL;

    PluginDriver(DbRecord record, String dtyp, DeviceSupport support, UserCode userCode) {
        this.record = record;
        this.dtyp = dtyp;
        this.support = support;
        this.userCode = userCode;
        output = RecordAccess.isOutput(record);
        interrupts = new Interrupts(record, userCode);
        initial = new InitialValue(record, this::scanChanged);
        link = new RecordAccess(record, interrupts, initial, this::retry);
        call = new UserCall(record, output ? Condition.WRITE : Condition.READ, this::fail);
        inlineTransfer = () -> transfer(Objects.requireNonNull(connected).device(), sample);
    }

    void check(BiConsumer<DbRecord, Exception> faults) {
        try {
            support.check(link);
        } catch (IOException | RuntimeException e) {
            faults.accept(record, e);
        }
    }

    /** It may block, and holds no lock. */
    void connect() {
        try {
            made = ConnectedDevice.of(support.connect(link), link);
        } catch (Throwable e) {
            retryLater(e);
            return;
        }
        if (record.engine().isClosed()) {
            close();
            return;
        }
        record.locked(self -> {
            if (started) {
                startDevice();
            }
        });
    }

    private void retryLater(Throwable cause) {
        Condition condition = cause instanceof DeviceException own ? own.condition() : Condition.COMM;
        fault = new Alarm(Severity.INVALID, condition, Failure.describe(cause));
        double before = retrySeconds;
        if (before == 0) {
            String text = cause instanceof DeviceException ? fault.message() : cause.toString();
            LoggerFactory.getLogger(PluginDriver.class).warn("{} has no device: {}", record, text);
        }
        retrySeconds = Math.min(Math.max(1, 2 * before), LONGEST_RETRY_SECONDS);
        awaitsRetry.set(true);
        retryTimer = record.engine().after(retrySeconds, this::retry);
    }

    private void retry() {
        if (awaitsRetry.getAndSet(false)) {
            retryTimer.cancel();
            var unused = userCode.pool(dtyp + "-failing").submit(this::connect);
        }
    }

    /** Lets the record start with its device, if that has been made by now. */
    void takeConnection() {
        connected = made;
    }

    /** Says whether a first value is being fetched. If so, the listener will hear whether it came. */
    boolean start(Consumer<Boolean> outcome) {
        return record.withLock(() -> {
            started = true;
            if (made == null) {
                record.raise(fault.condition(), Severity.INVALID, fault.message());
                record.post(record.type().value(), record.settleAlarm());
                return false;
            }
            startDevice();
            return initial.tellOutcome(outcome);
        });
    }

    private void startDevice() {
        ConnectedDevice device = made;
        if (device == null || initial.isStarted()) {
            return;
        }
        boolean late = connected == null;
        if (late) {
            connected = device;
            record.deviceConnected();
        }
        interrupts.setQueueSize(device.queueSize());
        initial.start(device, late ? device.initial() : null);
    }

    void close() {
        ConnectedDevice last;
        synchronized (this) {
            last = made;
            made = null;
        }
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
        return connected != null && connected.raw();
    }

    @Override
    public Range rawRange() {
        return connected == null ? Range.UNSET : connected.rawRange();
    }

    @Override
    public @Nullable Sample initialValue() {
        return connected == null ? null : connected.initial();
    }

    @Override
    public @Nullable Sample read(DbRecord self, RecordField target) {
        if (!exchange(target)) {
            return null;
        } else if (replacement != null && sample.alarm().severity() != Severity.INVALID) {
            sample.setValue(replacement.get());
            transferred = Transferred.VAL;
        }
        return transferred == Transferred.NOTHING ? null : sample;
    }

    @Override
    public boolean replaceReadings(Supplier<Object> values) {
        replacement = values;
        return !output;
    }

    @Override
    public boolean gaveRaw() {
        return transferred == Transferred.RVAL;
    }

    @Override
    public void write(DbRecord self, RecordField value) {
        exchange(value);
    }

    private boolean exchange(RecordField field) {
        Transferred given = interrupts.present();
        if (given != null) {
            interrupts.copyPresent(freshSample());
            transferred = given;
        } else if (record.control().isRepeating() ? call.finish() : begin(field)) {
            transferred = Objects.requireNonNull(connected).fieldOf(call.result());
        } else {
            return false;
        }
        LinkSpec.Inheritance.MSS.pass(sample.alarm(), record);
        if ((!output || given != null) && record.type().common().wantsDeviceTime(record)) {
            record.setTime(sample.epochNanos(), sample.userTag());
        }
        return true;
    }

    private boolean begin(RecordField field) {
        ConnectedDevice now = connected;
        if (now == null) {
            Alarm cause = fault;
            record.raise(cause.condition(), Severity.INVALID, cause.message());
            fail(cause.message());
            return false;
        }
        if (output) {
            interrupts.dropWaiting();
            record.control().forgetPut();
        }
        Sample own = freshSample().setAlarm(Alarm.NONE);
        field.read(record, own);
        record.type().common().readPresentTime(record, own);
        if (!now.blocks()) {
            return call.run(inlineTransfer, null, now.timeout());
        }
        // A write does not wait behind a long scan, nor a healthy record behind those whose instrument is deaf.
        UserPool pool = userCode.pool(dtyp + (output ? "-write" : "") + (call.hasFailed() ? "-failing" : ""));
        return call.run(() -> transfer(now.device(), own), pool, now.timeout());
    }

    /** A call that was given up on may yet write to its sample. */
    private Sample freshSample() {
        if (call.hasFailed() || (connected != null && connected.blocks())) {
            sample = new Sample();
        }
        return sample;
    }

    private CompletionStage<?> transfer(Device device, Sample value) throws IOException, InterruptedException {
        return output ? device.startWrite(value) : device.startRead(value);
    }

    private void fail(String cause) {
        record.control().failTransfer(cause, output);
    }

    @Override
    public void scanChanged() {
        boolean wanted = record.type().common().scan.get(record) == Scans.INTERRUPT;
        if (wanted != interruptsWanted && connected != null && initial.isSettled()) {
            interruptsWanted = wanted;
            try {
                connected.device().interruptsWanted(wanted);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(PluginDriver.class).warn("The device of {} failed to follow SCAN", record, e);
            }
        }
    }

    @Override
    public void afterPut(String field) {
        if (connected != null) {
            connected.device().afterPut(field);
        }
    }

    @Override
    public Optional<String> waitingFor() {
        if (connected == null) {
            return Optional.of("its device to connect: " + fault.message());
        }
        try {
            return connected.device().waitingFor();
        } catch (RuntimeException e) {
            return Optional.of("its device, which fails to say more: " + e);
        }
    }

    @Override
    public void idle() {
        initial.idle();
        interrupts.idle();
    }

    @Override
    public String toString() {
        return record.name();
    }
}
