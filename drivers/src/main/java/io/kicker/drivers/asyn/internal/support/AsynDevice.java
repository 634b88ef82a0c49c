package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.PortWait;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What asyn's DTYPs share: reads, writes, interrupts, read-backs and first values. A subclass converts the values. */
abstract class AsynDevice implements Device {
    private static final int LONGEST_RETRY_SECONDS = 8;

    final DeviceLink link;
    final Parameter parameter;

    /** A waveform is an input to the IOC, but its DTYP may have it write. */
    private final boolean writes;

    // Under the record's lock.
    private boolean hasWritten;
    private @Nullable Object valueAtStart;

    private volatile int retrySeconds;

    AsynDevice(DeviceLink link, Parameter parameter, boolean writes) {
        this.link = link;
        this.parameter = parameter;
        this.writes = writes;
    }

    /** Turns the port's value into the record's. */
    void toRecord(Sample value) {}

    /** Turns the record's value into the port's. */
    void toPort(Sample value) {}

    /** Whether an output starts from the port's value. */
    boolean wantsFirstValue() {
        return false;
    }

    /** Is called once, under the record's lock, when the record has started. */
    void started() {}

    /** Refuses what would connect, but never work. */
    final void check() throws DeviceException {
        String refusal = writes && !isSet("asyn:READBACK") ? parameter.whyReadOnly() : null;
        if (refusal != null) {
            throw AsynLink.fault(refusal);
        } else if (!writes && field("SCAN").getString().equals("I/O Intr") && !parameter.interrupts()) {
            throw AsynLink.fault("SCAN is I/O Intr, but the port never reads this value by itself");
        }
    }

    final DeviceField field(String name) {
        return link.field(name).orElseThrow();
    }

    final boolean isSet(String tag) {
        return number(tag, 0) != 0;
    }

    private int number(String tag, int otherwise) {
        String text = link.info().getOrDefault(tag, "").strip();
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : otherwise;
    }

    @Override
    public CompletionStage<?> startRead(Sample into) throws DeviceException {
        return writes ? startWrite(into).thenApply(done -> Transferred.NOTHING) : take(parameter.read(into), into);
    }

    /** Converts a value once it has come. */
    final CompletionStage<?> take(CompletionStage<?> reading, Sample value) {
        if (reading != DONE) {
            return reading.thenRun(() -> toRecord(value));
        }
        toRecord(value);
        return DONE;
    }

    @Override
    public final CompletionStage<?> startWrite(Sample value) throws DeviceException {
        hasWritten = true;
        toPort(value);
        return parameter.write(value);
    }

    @Override
    public final @Nullable CompletionStage<?> startInitial(Sample into) {
        boolean isRetry = valueAtStart != null;
        if (!isRetry) {
            valueAtStart = into.value();
            started();
            if (link.isOutput() && isSet("asyn:READBACK")) {
                parameter.listen(this::interrupt);
            }
            // As in asyn, the alarm stays what it is until the record is first processed.
            field("VAL").read(into);
        }
        if (!writes || !wantsFirstValue() || !parameter.hasFirstValue()) {
            return null;
        } else if (isRetry && (hasWritten || !into.value().equals(valueAtStart))) {
            return null;
        }
        try {
            return take(parameter.read(into), into).whenComplete((done, failure) -> retryUnlessRefused(failure));
        } catch (DeviceException e) {
            return CompletableFuture.failedStage(e);
        }
    }

    private void retryUnlessRefused(@Nullable Throwable failure) {
        if (failure != null && !(failure.getCause() instanceof Parameter.Refusal)) {
            int seconds = Math.min(Math.max(1, 2 * retrySeconds), LONGEST_RETRY_SECONDS);
            retrySeconds = seconds;
            link.clock().schedule(Duration.ofSeconds(seconds), link::reinitialise);
        }
    }

    @Override
    public void interruptsWanted(boolean wanted) {
        if (!writes) {
            parameter.listen(wanted ? this::interrupt : null);
        }
    }

    final void interrupt(Sample value) {
        if (hasNoValue(value)) {
            link.interrupt(value, Transferred.NOTHING);
        } else {
            toRecord(value);
            link.interrupt(value, isRaw() ? Transferred.RVAL : Transferred.VAL);
        }
    }

    /** A client plays the part of a simulated instrument by writing to its inputs. */
    @Override
    public void afterPut(String name) {
        if (writes || !parameter.isSimulated()) {
            return;
        }
        var value = new Sample();
        field(name).read(value);
        if (isRaw() && name.equals("VAL")) {
            value.setInteger(ScalarType.LONG, RawValues.of(link));
        }
        toPort(value);
        try {
            parameter.simulate(value);
        } catch (DeviceException e) {
            throw new ChannelException(String.valueOf(e.getMessage()));
        }
    }

    static boolean hasNoValue(Sample sample) {
        return sample.alarm().severity() == Severity.INVALID;
    }

    @Override
    public final int interruptQueueSize() {
        return number("asyn:FIFO", Device.super.interruptQueueSize());
    }

    @Override
    public final Optional<String> waitingFor() {
        return PortWait.of(link, parameter.port());
    }

    @Override
    public final boolean neverBlocks() {
        return true;
    }

    @Override
    public final Duration timeout() {
        return NO_TIMEOUT;
    }

    @Override
    public final void close() {
        parameter.listen(null);
    }
}
