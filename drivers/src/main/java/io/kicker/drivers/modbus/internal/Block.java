package io.kicker.drivers.modbus.internal;

import io.kicker.drivers.asyn.internal.support.Parameter.Refusal;
import io.kicker.drivers.modbus.internal.frame.ModbusRequest;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.Trace;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a port with relative addresses, as it was last read. A port that reads polls it, and one that writes may
 * read it once. Any thread may call its methods; the polling itself belongs to the line's loop.
 */
final class Block {
    /** The least pause after a poll that has failed again. */
    private static final long RETRY_NANOS = 1_000_000_000;

    private final ModbusClient client;
    private final Port line;
    private final ModbusRequest request;
    private final boolean polls;
    private volatile @Nullable CompletableFuture<int[]> latest;
    private volatile double delay;

    // On the line's loop.
    private final List<Watcher> watchers = new ArrayList<>();
    private int @Nullable [] words;
    private @Nullable Alarm failure;
    private Clock.@Nullable Timer timer;
    private boolean isPolling;
    private boolean isWanted;

    /** Hears of polls, on the line's loop. */
    interface Watcher {
        /** The words before are null if the last poll failed, or the watcher is new. */
        void polled(int[] words, int @Nullable [] before, long time);

        /** Only a change of the cause is told. */
        void failed(Alarm cause, long time);
    }

    Block(ModbusClient client, ModbusPort.Config config) {
        this.client = client;
        request = config.read(config.start(), config.length());
        polls = config.polls();
        delay = config.pollMillis() / 1e3;
        line = client.port();
    }

    /** The result of the last poll, or of the first one while that is under way; null if none has been asked for. */
    @Nullable
    CompletableFuture<int[]> latest() {
        return latest;
    }

    /** Reads the memory now, apart from the polls. */
    CompletableFuture<int[]> fetch() {
        return client.fetch(0, request);
    }

    /** The result of the one read of a port that writes. It is made again if it has failed, unless the PLC refused it. */
    synchronized CompletableFuture<int[]> once() {
        CompletableFuture<int[]> result = latest;
        if (result == null
                || result.handle((read, cause) -> cause != null && !(cause instanceof Refusal))
                        .getNow(false)) {
            result = fetch();
            latest = result;
        }
        return result;
    }

    /** Begins to poll, if the delay is positive. It is called once, before the block is shared. */
    void start() {
        if (delay > 0) {
            poll();
        }
    }

    double delay() {
        return delay;
    }

    /** Sets the seconds between the end of one poll and the start of the next, and polls. */
    void setDelay(double seconds) {
        delay = seconds;
        pollSoon();
    }

    /** As in the modbus module, a port that does not poll takes the request, and does nothing. */
    void pollSoon() {
        if (polls) {
            line.execute(() -> {
                isWanted = isPolling;
                poll();
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // polled() takes both outcomes
    private void poll() {
        if (isPolling) {
            return;
        } else if (timer != null) {
            timer.cancel();
        }
        isPolling = true;
        CompletableFuture<int[]> result = fetch();
        if (latest == null) {
            latest = result;
        }
        result.whenComplete((read, cause) -> line.execute(() -> polled(result, read, (DeviceException) cause)));
    }

    private void polled(CompletableFuture<int[]> result, int @Nullable [] read, @Nullable DeviceException cause) {
        int[] before = words;
        Alarm failureBefore = failure;
        latest = result;
        words = read;
        failure = cause == null
                ? null
                : new Alarm(Severity.INVALID, cause.condition(), String.valueOf(cause.getMessage()));
        isPolling = false;
        if (isWanted) {
            isWanted = false;
            poll();
        } else if (delay > 0) {
            long least = cause != null && failureBefore != null ? RETRY_NANOS : 0;
            timer = line.after(Math.max(least, (long) (delay * 1e9)), this::poll);
        }
        boolean isNews = !Objects.equals(failure, failureBefore);
        // The line has already said so if it is down.
        if (isNews && failureBefore == null && failure != null && failure.condition() != Condition.COMM) {
            line.trace().print(Trace.ERROR, client.name(), "the poll failed: " + failure.message());
        }
        if (read != null || isNews) {
            long time = line.clock().epochNanos();
            watchers.forEach(watcher -> tell(watcher, before, time));
        }
    }

    private void tell(Watcher watcher, int @Nullable [] before, long time) {
        if (words != null) {
            watcher.polled(words, before, time);
        } else if (failure != null) {
            watcher.failed(failure, time);
        }
    }

    /** A new watcher hears of the last poll, if there has been one. */
    void watch(Watcher watcher, boolean isOn) {
        line.execute(() -> {
            watchers.remove(watcher);
            if (isOn) {
                watchers.add(watcher);
                tell(watcher, null, line.clock().epochNanos());
            }
        });
    }
}
