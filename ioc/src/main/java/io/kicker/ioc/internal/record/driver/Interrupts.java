package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.Transferred;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Scans;
import io.kicker.limit.Limit;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One record's interrupts, and the values that wait for it. The methods need its lock, except those that raise one. */
final class Interrupts {
    private static final Limit QUEUE = Limit.of("EPICS_KICKER_MAX_INTERRUPT_QUEUE", 100_000);

    private final DbRecord record;
    private final UserCode userCode;
    private final AtomicBoolean raised = new AtomicBoolean();
    private final AtomicLong dropped = new AtomicLong();
    private final ArrayDeque<Value> waiting = new ArrayDeque<>(0);
    private int queueSize = 10;
    private boolean awaitsScanning;

    /** The value that the record is being processed with. */
    private @Nullable Value present;

    private record Value(Sample sample, Transferred field) {}

    Interrupts(DbRecord record, UserCode userCode) {
        this.record = record;
        this.userCode = userCode;
    }

    void setQueueSize(int size) {
        queueSize = Math.max(1, Math.min(size, record.engine().settings().get(QUEUE)));
    }

    /** The device's thread may hold any lock, so the record is processed on another. */
    void raise() {
        if (raised.compareAndSet(false, true)) {
            userCode.whenScanning(
                    record,
                    () -> record.locked(self -> {
                        raised.set(false);
                        if (isScannedByInterrupts()) {
                            record.processWhenFree();
                        }
                    }));
        }
    }

    void raise(Sample sample, Transferred field) {
        var value = new Value(new Sample().copyFrom(sample), field);
        record.locked(self -> {
            if (waiting.size() >= queueSize) {
                waiting.remove();
                dropped.incrementAndGet();
                record.engine().droppedInterrupts().increment();
            }
            waiting.add(value);
            serve();
        });
    }

    private boolean isScannedByInterrupts() {
        return record.type().common().scan.get(record) == Scans.INTERRUPT;
    }

    private void serve() {
        boolean output = RecordAccess.isOutput(record);
        if (!output && !isScannedByInterrupts()) {
            waiting.clear();
        }
        if (waiting.isEmpty()) {
            return;
        } else if (!record.engine().scans().isRunning()) {
            awaitScanning();
            return;
        }
        record.control().notifyWhenIdle();
        if (record.control().isFree()) {
            Value next = waiting.remove();
            if (output && next.field() != Transferred.NOTHING) {
                readBack(next);
            }
            present = next;
            record.process();
        }
    }

    private void readBack(Value value) {
        try {
            record.takeFromDevice(value.sample(), value.field() == Transferred.RVAL);
        } catch (ChannelException unconvertible) {
            value.sample().setAlarm(new Alarm(Severity.INVALID, Condition.READ, Failure.describe(unconvertible)));
        }
    }

    private void awaitScanning() {
        if (!awaitsScanning) {
            awaitsScanning = true;
            userCode.whenScanning(
                    record,
                    () -> record.locked(self -> {
                        awaitsScanning = false;
                        serve();
                    }));
        }
    }

    void idle() {
        present = null;
        if (!waiting.isEmpty()) {
            record.afterUnlock(() -> record.locked(self -> serve()));
        }
    }

    /** The field that the present processing has a value for; null if no such interrupt started it. */
    @Nullable
    Transferred present() {
        return present == null ? null : present.field();
    }

    void copyPresent(Sample into) {
        into.copyFrom(Objects.requireNonNull(present).sample());
    }

    void dropWaiting() {
        waiting.clear();
    }

    long dropped() {
        return dropped.get();
    }
}
