package io.kicker.bench.internal.harness;

import io.kicker.bench.internal.result.RowMetric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What some processes hold and have used, together. Only Linux tells, so elsewhere the case is {@link Unavailable}. */
public record ProcessUsage(List<ProcessHandle> processes) {
    public static final RowMetric RESIDENT = new RowMetric("residentMegabytes", "MB resident");

    private static final double MILLIS_PER_TICK = 10;

    /** In {@code /proc/PID/stat}, after the name: user and system time, its own and its ended children's. */
    private static final int FIRST_TIME = 11;

    private static final int TIMES = 4;

    public static boolean isKnown() {
        return Files.isReadable(Path.of("/proc/self/status"));
    }

    public double residentMegabytes() {
        return megabytes("status", "VmRSS:");
    }

    /** The most that each has ever had resident. */
    public double peakMegabytes() {
        return megabytes("status", "VmHWM:");
    }

    /** Resident memory, with each shared page divided among the processes that share it. */
    public double proportionalMegabytes() {
        return megabytes("smaps_rollup", "Pss:");
    }

    /** Since their start, with what a launcher's helpers have used. */
    public double cpuMillis() {
        return MILLIS_PER_TICK
                * lines("stat")
                        .flatMap(line -> Stream.of(line.substring(line.lastIndexOf(')') + 2)
                                        .split(" ", -1))
                                .skip(FIRST_TIME)
                                .limit(TIMES))
                        .mapToLong(Long::parseLong)
                        .sum();
    }

    private double megabytes(String file, String heading) {
        return lines(file)
                        .filter(line -> line.startsWith(heading))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                / 1024.0;
    }

    private Stream<String> lines(String file) {
        if (!isKnown()) {
            throw new Unavailable("only Linux tells what a process uses");
        }
        return processes.stream().flatMap(process -> {
            try {
                return Files.readAllLines(Path.of("/proc/" + process.pid(), file)).stream();
            } catch (IOException ended) {
                return Stream.empty();
            }
        });
    }
}
