package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.Failure;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One record's calls to users' code. A step makes a call through {@link #run}; if the record has to wait for it, the
 * step is run again afterwards and takes the outcome from {@link #finish}. Both need the record's lock.
 */
final class UserCall {
    private final DbRecord record;
    private final Condition onFailure;
    private final Consumer<String> failed;
    private final AtomicBoolean inUsersCode = new AtomicBoolean();
    private @Nullable Attempt present;
    private @Nullable Object result;
    private @Nullable Throwable failure;
    private boolean failing;

    /** Users' code, which may leave part of its work for later. */
    interface Work {
        CompletionStage<?> start() throws IOException, InterruptedException;
    }

    /** @param failed tells the record's processing of a failure, with its cause */
    UserCall(DbRecord record, Condition onFailure, Consumer<String> failed) {
        this.record = record;
        this.onFailure = onFailure;
        this.failed = failed;
    }

    /**
     * Makes a call, and says whether it has already succeeded.
     *
     * @param pool where to run it; null for here and now
     */
    boolean run(Work work, @Nullable UserPool pool, Duration timeout) {
        result = null;
        if (inUsersCode.get()) {
            failure = new TimeoutException("an earlier call has not returned");
            return finish();
        }
        if (pool != null) {
            Attempt attempt = await(timeout);
            attempt.job = pool.submit(() -> runInPool(work, attempt));
            return false;
        }
        try {
            CompletionStage<?> stage = start(work);
            if (stage != Device.DONE) {
                Attempt attempt = await(timeout);
                attempt.startTimer();
                record.afterUnlock(() -> attempt.follow(stage));
                return false;
            }
        } catch (Throwable e) {
            failure = e;
        }
        return finish();
    }

    private static CompletionStage<?> start(Work work) throws IOException, InterruptedException {
        return Objects.requireNonNull(work.start(), "no stage was returned");
    }

    private Attempt await(Duration timeout) {
        // This may throw, so it comes before the record is suspended, which without a timer would last for ever.
        var attempt = new Attempt(
                timeout.equals(Device.NO_TIMEOUT) ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.convert(timeout));
        present = attempt;
        record.control().suspendAndRepeat();

        return attempt;
    }

    private void runInPool(Work work, Attempt attempt) {
        if (!inUsersCode.compareAndSet(false, true)) {
            attempt.end(null, new TimeoutException("an earlier call has not returned"));
            return;
        }
        // The time that the call has waited for a thread is no fault of its device.
        attempt.startTimer();
        CompletionStage<?> stage;
        try {
            stage = start(work);
        } catch (Throwable e) {
            stage = CompletableFuture.failedFuture(e);
        }
        inUsersCode.set(false);
        attempt.follow(stage);
    }

    /** Says whether the call succeeded, and raises the alarm if not. A run of failures is logged once. */
    boolean finish() {
        Throwable cause = failure == null ? null : Failure.cause(failure);
        failure = null;
        if (cause != null) {
            String message = Failure.describe(cause);
            Condition usual = cause instanceof TimeoutException ? Condition.TIMEOUT : onFailure;
            record.raise(cause instanceof DeviceException own ? own.condition() : usual, Severity.INVALID, message);
            failed.accept(message);
            if (!failing && (!(cause instanceof DeviceException own) || own.isLogged())) {
                LoggerFactory.getLogger(UserCall.class)
                        .warn("{} failed: {}", record, cause instanceof DeviceException ? message : cause.toString());
            }
        }
        failing = cause != null;
        return !failing;
    }

    /** What the stage of the last call was completed with. */
    @Nullable
    Object result() {
        return result;
    }

    /** Whether the last call failed. */
    boolean hasFailed() {
        return failing;
    }

    /** A call that the record waits for. Whichever comes first ends it: the answer or the time-out. */
    private final class Attempt {
        private final long millis;
        private volatile Clock.@Nullable Timer timer;
        private volatile @Nullable Future<?> job;
        private volatile @Nullable Future<?> answer;

        Attempt(long millis) {
            this.millis = millis;
        }

        void startTimer() {
            if (millis != Long.MAX_VALUE) {
                timer = record.after(millis / 1e3, this::expire);
            }
        }

        @SuppressWarnings("FutureReturnValueIgnored") // end() takes both outcomes
        void follow(CompletionStage<?> stage) {
            if (stage == Device.DONE) {
                end(null, null);
                return;
            }
            // Other kinds of stage may refuse to be cancelled.
            if (stage.getClass() == CompletableFuture.class) {
                answer = stage.toCompletableFuture();
            }
            stage.whenComplete(this::end);
        }

        void expire() {
            Future<?> awaited = answer;
            LockSet held = record.lock();
            try {
                if (present != this) {
                    return;
                }
                Future<?> running = job;
                if (running != null) {
                    running.cancel(true);
                }
                end(null, new TimeoutException("no answer in " + millis + " ms"));
            } finally {
                held.release();
            }
            if (awaited != null) {
                awaited.cancel(false);
            }
        }

        void end(@Nullable Object outcome, @Nullable Throwable error) {
            record.locked(self -> {
                if (present == this && !record.engine().isClosed()) {
                    present = null;
                    result = outcome;
                    failure = error;
                    Clock.Timer started = timer;
                    if (started != null) {
                        started.cancel();
                    }
                    record.resume();
                }
            });
        }
    }
}
