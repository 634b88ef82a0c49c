package io.kicker.ioc.internal.record.driver;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One record's calls to users' code. A step makes a call through {@link #run}; if the record has to wait for it, the
 * step is run again afterwards and takes the outcome from {@link #finish}. Both need the record's lock.
 */
final class UserCall {
    private final DbRecord record;
    private final Condition onFailure;
    private final AtomicBoolean inUsersCode = new AtomicBoolean();
    private @Nullable Attempt present;
    private @Nullable Throwable failure;
    private boolean failing;

    /** Users' code, which may leave part of its work for later. */
    interface Work {
        CompletionStage<?> start() throws IOException, InterruptedException;
    }

    UserCall(DbRecord record, Condition onFailure) {
        this.record = record;
        this.onFailure = onFailure;
    }

    /**
     * Makes a call, and says whether it has already succeeded.
     *
     * @param pool where to run it; null for here and now
     */
    boolean run(Work work, @Nullable ExecutorService pool, Duration timeout) {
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
        long millis = TimeUnit.MILLISECONDS.convert(timeout);
        var attempt = new Attempt();
        present = attempt;
        record.control().suspendAndRepeat();
        attempt.timer = record.engine().after(millis / 1e3, () -> attempt.expire(timeout));
        return attempt;
    }

    private void runInPool(Work work, Attempt attempt) {
        if (!inUsersCode.compareAndSet(false, true)) {
            attempt.end(new TimeoutException("an earlier call has not returned"));
            return;
        }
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
        Throwable cause = failure instanceof CompletionException wrapped && wrapped.getCause() != null
                ? wrapped.getCause()
                : failure;
        failure = null;
        if (cause != null) {
            String message = Objects.requireNonNullElse(
                    cause.getMessage(), cause.getClass().getSimpleName());
            record.raise(cause instanceof TimeoutException ? Condition.TIMEOUT : onFailure, Severity.INVALID, message);
            record.control().fail();
            if (!failing) {
                LoggerFactory.getLogger(UserCall.class).warn("{} failed: {}", record, cause.toString());
            }
        }
        failing = cause != null;
        return !failing;
    }

    /** Whether the last call failed. */
    boolean hasFailed() {
        return failing;
    }

    /** A call that the record waits for. Whichever comes first ends it: the answer or the time-out. */
    private final class Attempt {
        private Clock.@Nullable Timer timer;
        private volatile @Nullable Future<?> job;
        private volatile @Nullable Future<?> answer;

        @SuppressWarnings("FutureReturnValueIgnored") // end() takes both outcomes
        void follow(CompletionStage<?> stage) {
            if (stage == Device.DONE) {
                end(null);
                return;
            }
            // Other kinds of stage may refuse to be cancelled.
            if (stage.getClass() == CompletableFuture.class) {
                answer = stage.toCompletableFuture();
            }
            stage.whenComplete((result, error) -> end(error));
        }

        void expire(Duration timeout) {
            Future<?> running = job;
            Future<?> awaited = answer;
            LockSet held = record.lock();
            try {
                if (present != this) {
                    return;
                }
                if (running != null) {
                    running.cancel(true);
                }
                end(new TimeoutException("no answer in " + TimeUnit.MILLISECONDS.convert(timeout) + " ms"));
            } finally {
                held.release();
            }
            if (awaited != null) {
                awaited.cancel(false);
            }
        }

        void end(@Nullable Throwable error) {
            record.locked(self -> {
                if (present == this && !record.engine().isClosed()) {
                    present = null;
                    failure = error;
                    if (timer != null) {
                        timer.cancel();
                    }
                    record.resume();
                }
            });
        }
    }
}
