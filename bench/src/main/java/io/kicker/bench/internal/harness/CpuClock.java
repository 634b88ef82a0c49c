package io.kicker.bench.internal.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Measures the CPU time that some processes use from now on. */
public final class CpuClock {
    private static final boolean PER_THREAD = Files.isReadable(Path.of("/proc/self/schedstat"));

    private static final long POLL_NANOS = 10_000_000;
    private static final double IDLE_SHARE = 0.2;

    private final List<ProcessHandle> processes;
    private final Map<String, Long> start;

    public CpuClock(List<ProcessHandle> processes) {
        this.processes = processes;
        start = read();
    }

    /** Waits for the processes to go idle, but no longer than the limit. */
    public static void awaitIdle(List<ProcessHandle> processes, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        for (boolean busy = !processes.isEmpty(); busy && System.nanoTime() - deadline < 0; ) {
            var clock = new CpuClock(processes);
            LockSupport.parkNanos(POLL_NANOS);
            busy = clock.seconds() * 1e9 > IDLE_SHARE * POLL_NANOS;
        }
    }

    public double seconds() {
        return read().entrySet().stream()
                        .mapToLong(now -> Math.max(0, now.getValue() - start.getOrDefault(now.getKey(), 0L)))
                        .sum()
                / 1e9;
    }

    /** Linux counts each thread in nanoseconds, but a whole process only in ticks too coarse for a short turn. */
    private Map<String, Long> read() {
        var nanos = new HashMap<String, Long>();
        for (ProcessHandle process : processes) {
            File[] threads = PER_THREAD ? new File("/proc/" + process.pid() + "/task").listFiles() : null;
            if (threads == null) {
                Duration used = process.info().totalCpuDuration().orElse(Duration.ZERO);
                nanos.put(Long.toString(process.pid()), used.toNanos());
            } else {
                for (File thread : threads) {
                    nanos.put(thread.getName(), timeOf(thread));
                }
            }
        }
        return nanos;
    }

    private static long timeOf(File thread) {
        try {
            String line = Files.readString(thread.toPath().resolve("schedstat"));
            return Long.parseLong(line.substring(0, line.indexOf(' ')));
        } catch (IOException ended) {
            return 0;
        }
    }
}
