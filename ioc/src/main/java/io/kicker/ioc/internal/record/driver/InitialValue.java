package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Failure;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.Transferred;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Fetches one record's {@linkplain Device#startInitial first value}, at the start and on request, and holds the record
 * until it has come. The methods need the record's lock.
 */
final class InitialValue {
    private final DbRecord record;
    private final Runnable settled;
    private @Nullable ConnectedDevice device;

    /** What a device that connected late gave in {@link Device#readInitial}. */
    private @Nullable Sample known;

    private @Nullable Sample fetching;
    private @Nullable Consumer<Boolean> listener;
    private boolean wanted;
    private boolean failing;

    /** @param settled runs after each fetch, and when there was nothing to fetch */
    InitialValue(DbRecord record, Runnable settled) {
        this.record = record;
        this.settled = settled;
    }

    void start(ConnectedDevice connected, @Nullable Sample alreadyRead) {
        device = connected;
        known = alreadyRead;
        request();
    }

    boolean isStarted() {
        return device != null;
    }

    boolean isSettled() {
        return isStarted() && !wanted && fetching == null;
    }

    /** Says whether a fetch is under way. If so, the listener will hear whether it succeeded. */
    boolean tellOutcome(Consumer<Boolean> outcome) {
        listener = fetching == null ? null : outcome;
        return listener != null;
    }

    void request() {
        ConnectedDevice from = device;
        if (from == null) {
            return;
        }
        wanted = !record.control().isFree();
        if (wanted) {
            record.control().notifyWhenIdle();
        } else {
            fetch(from);
        }
    }

    void idle() {
        if (wanted) {
            record.afterUnlock(() -> record.locked(self -> {
                if (wanted) {
                    request();
                }
            }));
        }
    }

    private void fetch(ConnectedDevice from) {
        Sample sample = known == null ? new Sample() : known;
        CompletionStage<?> stage = known == null ? begin(from, sample) : Device.DONE;
        known = null;
        if (stage == null) {
            settled.run();
            return;
        }
        fetching = sample;
        record.control().hold();
        Clock.Timer timer = startTimer(from.timeout(), sample);
        record.afterUnlock(() -> stage.whenComplete((result, error) -> {
            timer.cancel();
            record.locked(self -> end(sample, from.fieldOf(result), error));
        }));
    }

    private @Nullable CompletionStage<?> begin(ConnectedDevice from, Sample into) {
        try {
            record.type().value().read(record, into);
            return from.device().startInitial(into);
        } catch (RuntimeException | Error e) {
            return CompletableFuture.failedStage(e);
        }
    }

    private Clock.Timer startTimer(Duration timeout, Sample sample) {
        if (timeout.equals(Device.NO_TIMEOUT)) {
            return () -> {};
        }
        long millis = TimeUnit.MILLISECONDS.convert(timeout);
        Step expire = self -> end(sample, Transferred.NOTHING, new TimeoutException("no answer in " + millis + " ms"));
        return record.after(millis / 1e3, () -> record.locked(expire));
    }

    private void end(Sample sample, Transferred field, @Nullable Throwable error) {
        if (fetching != sample || record.engine().isClosed()) {
            return;
        }
        fetching = null;
        boolean overtaken = record.control().endHold() && RecordAccess.isOutput(record);
        if (error != null) {
            fail(Failure.cause(error));
        } else if (!overtaken && field != Transferred.NOTHING) {
            take(sample, field);
        }
        failing = error != null;
        if (listener != null) {
            listener.accept(!failing);
            listener = null;
        }
        settled.run();
    }

    private void take(Sample sample, Transferred field) {
        try {
            record.takeFromDevice(sample, field == Transferred.RVAL);
        } catch (ChannelException unconvertible) {
            fail(unconvertible);
            return;
        }
        LinkSpec.Inheritance.MSS.pass(sample.alarm(), record);
        record.setTime(record.engine().clock().epochNanos());
        record.postInitial();
    }

    private void fail(Throwable cause) {
        String message = Failure.describe(cause);
        record.raise(Condition.UDF, Severity.INVALID, message);
        record.post(record.type().value(), record.settleAlarm());
        if (!failing) {
            LoggerFactory.getLogger(InitialValue.class).warn("{} has no first value: {}", record, message);
        }
    }
}
