package io.kicker.bench.internal.steady;

import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.result.RowMetric;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.client.Client;
import io.kicker.client.Pv;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A benchmark that watches the clock of a {@link SteadyIoc}, and reads its unrelated record, while something goes on. */
public abstract class WatchingHarness extends SingleShotHarness {
    static final RowMetric SLOWEST_GET = new RowMetric("slowestGetMillis", "slowest get ms");

    private static final long POLL_MILLIS = 20;
    private static final Duration LONGEST_WORK = Duration.ofMinutes(1);

    /** Watches from before {@code begin} is run, for the given time and until the work that it begins is done. */
    final void watch(RunningServer ioc, Duration time, Runnable begin, BooleanSupplier isDone)
            throws InterruptedException {
        var scans = new ScanTimes();
        try (Client client = Client.builder(ioc.network()).timeout(TIMEOUT).build()) {
            client.monitor("ca://" + SteadyIoc.CLOCK, update -> scans.add(update.asDouble(), update.time()));
            Pv unrelated = client.pv("ca://" + SteadyIoc.UNRELATED);
            unrelated.connect();
            scans.awaitNext();
            long start = System.nanoTime();
            begin.run();
            long slowest = 0;
            for (long now = System.nanoTime();
                    now - start < time.toNanos() || !isDone.getAsBoolean();
                    now = System.nanoTime()) {
                if (now - start > LONGEST_WORK.toNanos()) {
                    throw new WrongReply(
                            "the load's last record did not get its value in " + LONGEST_WORK.toSeconds() + " s");
                }
                WrongReply.check(unrelated.name(), unrelated.get().asDouble(), SteadyIoc.UNRELATED_VALUE);
                slowest = Math.max(slowest, System.nanoTime() - now);
                Thread.sleep(POLL_MILLIS);
            }
            scans.awaitNext();
            scans.report(this::note);
            note(SLOWEST_GET, slowest / 1e6);
        }
    }
}
