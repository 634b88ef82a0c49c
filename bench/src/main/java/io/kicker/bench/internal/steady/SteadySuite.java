package io.kicker.bench.internal.steady;

import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.suite.Case;
import io.kicker.bench.internal.suite.Plan;
import io.kicker.bench.internal.suite.Suite;
import java.util.List;

/** Scan jitter, missed scans and another client's wait, under loads that have nothing to do with them. */
public final class SteadySuite extends Suite {
    private static final String DESCRIPTION = """
            A calc record counts its scans, ten a second, and a monitor gets its time stamps. Jitter is how far the \
            time between two scans is from 0.1 s, and a scan is missed if the count falls behind the time. \
            Meanwhile another client reads an unrelated record every 20 ms. The array work is 96 averages of \
            1,000,000 doubles, on a scan of one second. The CP links are those of 10,000 records to one, which gets \
            a burst of 500 puts. A turn lasts a second, or until the last linked record has the last value. For the \
            first seconds, each turn starts a new IOC and watches it for 3 s from the moment when it answers.""";
    private static final String TEST = "jitter";
    private static final String FIRST = "first seconds";

    /** The worst of a few scans differs much from turn to turn. */
    private static final int ROUNDS = 5;

    public SteadySuite() {
        super("steady", "Keeping time", DESCRIPTION);
        client(LIBRARY_CLIENT);
        tabulate(ScanTimes.WORST, ScanTimes.MEDIAN, ScanTimes.MISSED, WatchingHarness.SLOWEST_GET);
        plot(TEST, "Worst scan jitter in a turn", "", ScanTimes.WORST);
        plot(TEST, "Median scan jitter", "", ScanTimes.MEDIAN);
        plot(TEST, "Missed scans", "", ScanTimes.MISSED);
        plot(TEST, "Another client's slowest get in a turn", "", WatchingHarness.SLOWEST_GET);
    }

    @Override
    public double spareTimeShare() {
        return HEADLINE_SHARE;
    }

    @Override
    public void plan(Plan plan) {
        List<MeasuredServer> loaded =
                plan.servers().iocs().stream().map(SteadyIoc::of).toList();
        Case watch = Case.of(TEST, JitterBenchmark.class, "watch").inAtLeast(plan.quick() ? 3 : ROUNDS);
        for (JitterBenchmark.Load load : JitterBenchmark.Load.values()) {
            Case measured = watch.in(load.label).with("load", load).shotOf(1.5);
            loaded.forEach(server -> plan.add(measured, server));
        }
        Case first =
                Case.of(TEST, FirstScansBenchmark.class, "watchStart").in(FIRST).shotOf(4);
        plan.servers().iocs().forEach(ioc -> plan.add(plan.quick() ? first.inAtMost(2) : first, ioc.unstarted()));
    }

    @Override
    public boolean warmsUp(Case measured) {
        return !measured.key().series().equals(FIRST);
    }

    /** A server may keep time by doing its other work on another core. */
    @Override
    public boolean isPinned() {
        return false;
    }
}
