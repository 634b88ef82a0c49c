package io.kicker.cli.internal.ioc;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.slf4j.LoggerFactory;

/**
 * Gives the heap that a burst of work has filled back to the system, once the burst is over. An idle JVM never
 * collects, and G1's own periodic collection would go on pausing an IOC that has nothing to give back.
 */
final class HeapTrimmer {
    private static final long LOOK_MILLIS = 2_000;

    /** G1 looks at the flag once a second, and then has time for one cycle or two. */
    private static final long TRIM_MILLIS = 2_500;

    private static final String PERIOD = "G1PeriodicGCInterval";

    private HeapTrimmer() {}

    static void start() {
        var thread = new Thread(HeapTrimmer::run, "kicker-heap-trim");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        try {
            var burst = new HeapBurst(0);
            while (true) {
                Thread.sleep(LOOK_MILLIS);
                if (burst.isOver(usedBytes())) {
                    trim();
                    burst = new HeapBurst(usedBytes());
                }
            }
        } catch (InterruptedException | IllegalArgumentException | LinkageError e) {
            LoggerFactory.getLogger(HeapTrimmer.class).debug("This JVM's heap is not trimmed", e);
        }
    }

    private static long usedBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }

    /** Not {@link System#gc}, which stops the scans while it goes through every record. Other collectors ignore this. */
    private static void trim() throws InterruptedException {
        var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        if (jvm != null && jvm.getVMOption(PERIOD).getValue().equals("0")) {
            jvm.setVMOption(PERIOD, "1000");
            Thread.sleep(TRIM_MILLIS);
            jvm.setVMOption(PERIOD, "0");
        }
    }
}
