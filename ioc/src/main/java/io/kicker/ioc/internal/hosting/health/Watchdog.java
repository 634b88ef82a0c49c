package io.kicker.ioc.internal.hosting.health;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices threads that have stopped taking tasks. Each second it gives every one an empty task, unless its last is
 * still waiting.
 */
public final class Watchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final Limit STALL = Limit.of("EPICS_KICKER_MAX_THREAD_STALL_SECONDS", 10);

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("kicker-watchdog", true));
    private final int stallSeconds;

    public Watchdog(Settings settings) {
        stallSeconds = settings.get(STALL);
    }

    /**
     * Starts to watch some threads.
     *
     * @param what how the problem names one of them
     * @return a check that fails while any is stalled
     */
    @SuppressWarnings("FutureReturnValueIgnored") // it repeats until the timer, or what it watches, is closed
    public Health.Check watch(String what, Iterable<? extends Executor> threads) {
        var probes = new ArrayList<Probe>();
        threads.forEach(thread -> probes.add(new Probe(what, thread)));
        timer.scheduleWithFixedDelay(() -> probes.forEach(Probe::send), 1, 1, TimeUnit.SECONDS);
        return () -> probes.stream().flatMap(probe -> probe.problem().stream()).findFirst();
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private final class Probe {
        private final String what;
        private final Executor thread;

        /** Counted in the watchdog's own ticks, so that a pause of the whole process is not taken for a stall. */
        private final AtomicInteger ticks = new AtomicInteger();

        Probe(String what, Executor thread) {
            this.what = what;
            this.thread = thread;
        }

        void send() {
            int waited = ticks.getAndIncrement();
            if (waited == 0) {
                try {
                    thread.execute(() -> ticks.set(0));
                } catch (RejectedExecutionException ended) {
                    // A thread that has ended counts as stalled for ever.
                }
            } else if (waited == stallSeconds) {
                problem().ifPresent(problem -> LOG.error("The IOC is unhealthy: {}", problem));
            }
        }

        Optional<String> problem() {
            int waited = ticks.get() - 1;
            return waited < stallSeconds
                    ? Optional.empty()
                    : Optional.of(what + " has been stalled for " + waited + " s");
        }
    }
}
