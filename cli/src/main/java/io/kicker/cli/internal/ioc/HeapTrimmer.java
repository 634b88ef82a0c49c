package io.kicker.cli.internal.ioc;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/**
 * Asks for the collections that keep the heap near the size of what is alive, where the JVM would not make them:
 *
 * <ul>
 *   <li>An idle JVM never collects, and so never gives back what a burst of work took.
 *   <li>G1 starts no cycle while one of its mixed collections is due, and large arrays alone do not bring that on.
 *   <li>The serial collector of JDK 25 leaves old objects alone until the heap has reached its maximum.
 * </ul>
 *
 * It does so only with {@code -XX:+ExplicitGCInvokesConcurrent}, which the launcher gives when it sizes the heap.
 */
final class HeapTrimmer {
    private HeapTrimmer() {}

    static void start() {
        var thread = new Thread(HeapTrimmer::run, "kicker-heap-trim");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        try {
            var use = new HeapUse(0);
            await(use, HeapTrimmer::isUntidy); // a small IOC never comes further, and does not load the JVM's beans
            var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            if (jvm == null || !isOn(jvm, "ExplicitGCInvokesConcurrent")) {
                return;
            }
            if (isOn(jvm, "UseG1GC")) {
                collectWhenever(use, HeapTrimmer::isUntidy);
            } else if (isOn(jvm, "UseSerialGC") && Runtime.version().feature() > 21) {
                collectWhenever(use, HeapUse::isSwollen); // it stops the scans, so no more often than on JDK 17
            }
        } catch (InterruptedException | IllegalArgumentException | LinkageError e) {
            LoggerFactory.getLogger(HeapTrimmer.class).debug("This JVM's heap is not trimmed", e);
        }
    }

    private static boolean isUntidy(HeapUse use) {
        return use.isSwollen() || use.restsAfterBurst();
    }

    private static void collectWhenever(HeapUse first, Predicate<HeapUse> due) throws InterruptedException {
        for (HeapUse use = first; ; use = new HeapUse(usedBytes())) {
            await(use, due);
            System.gc();
        }
    }

    private static void await(HeapUse use, Predicate<HeapUse> due) throws InterruptedException {
        while (!due.test(use)) {
            Thread.sleep(HeapUse.LOOK_MILLIS);
            use.see(usedBytes());
        }
    }

    private static boolean isOn(HotSpotDiagnosticMXBean jvm, String flag) {
        return Boolean.parseBoolean(jvm.getVMOption(flag).getValue());
    }

    private static long usedBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
