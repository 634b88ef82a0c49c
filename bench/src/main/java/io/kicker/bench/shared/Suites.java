package io.kicker.bench.shared;

import io.kicker.bench.internal.clients.ClientsSuite;
import io.kicker.bench.internal.codec.CodecSuite;
import io.kicker.bench.internal.finder.FinderSuite;
import io.kicker.bench.internal.footprint.FootprintSuite;
import io.kicker.bench.internal.gather.GatherSuite;
import io.kicker.bench.internal.gather.PulsesSuite;
import io.kicker.bench.internal.instruments.InstrumentsSuite;
import io.kicker.bench.internal.legacy.LegacySuite;
import io.kicker.bench.internal.memory.MemorySuite;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.steady.SteadySuite;
import io.kicker.bench.internal.suite.Suite;
import io.kicker.bench.internal.workload.ArraySuite;
import io.kicker.bench.internal.workload.BatchingSuite;
import io.kicker.bench.internal.workload.LatencySuite;
import io.kicker.bench.internal.workload.MonitorSuite;
import io.kicker.bench.internal.workload.ProcessGetSuite;
import io.kicker.bench.internal.workload.ThroughputSuite;
import java.util.List;
import java.util.stream.Stream;

/** Every suite, in the order of the report. */
public final class Suites {
    private Suites() {}

    public static List<Suite> all() {
        return List.of(
                new ArraySuite(),
                new ProcessGetSuite(),
                new ThroughputSuite(),
                new LatencySuite(),
                new BatchingSuite(),
                new MonitorSuite(),
                new SteadySuite(),
                new MemorySuite(),
                new FootprintSuite(),
                new InstrumentsSuite(),
                new GatherSuite(),
                new PulsesSuite(),
                new FinderSuite(),
                new LegacySuite(),
                new ClientsSuite(),
                new CodecSuite());
    }

    public static List<String> names() {
        return all().stream().map(Suite::name).toList();
    }

    /** The database that a remote IOC needs. */
    public static String database() {
        return BenchDatabase.text();
    }

    /** The lines of the table that a remote finder needs. */
    public static Stream<String> finderTable() {
        return FinderSuite.table();
    }

    /** The named suites; all of them if there is no name. */
    public static List<Suite> named(List<String> names) {
        List<String> known = names();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "there is no suite '" + name + "'; there are " + String.join(", ", known));
            }
        }
        return all().stream()
                .filter(suite -> names.isEmpty() || names.contains(suite.name()))
                .toList();
    }
}
