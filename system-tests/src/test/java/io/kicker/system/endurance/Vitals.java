package io.kicker.system.endurance;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.util.internal.PlatformDependent;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;

/** What a process holds after a full collection, and the processor time that it has used. */
record Vitals(long heap, long direct, long threads, long descriptors, long cpuMillis) {
    static final long MEGABYTE = 1 << 20;

    static Vitals measure() throws InterruptedException {
        System.gc();
        Thread.sleep(100); // for the cleaners of direct buffers, which nothing can wait for
        System.gc();
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long buffers = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        // From Java 24 on, Netty may take memory that the JVM does not count.
        return new Vitals(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                buffers + (Runtime.version().feature() >= 24 ? Math.max(0, PlatformDependent.usedDirectMemory()) : 0),
                ManagementFactory.getThreadMXBean().getThreadCount(),
                system.getOpenFileDescriptorCount(),
                system.getProcessCpuTime() / 1_000_000);
    }

    static Vitals decode(String line) {
        long[] numbers =
                Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray();
        return new Vitals(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
    }

    String encode() {
        return heap + " " + direct + " " + threads + " " + descriptors + " " + cpuMillis;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "heap %.1f MiB, direct %.1f MiB, %d threads, %d descriptors, %.1f s of CPU",
                heap / (double) MEGABYTE,
                direct / (double) MEGABYTE,
                threads,
                descriptors,
                cpuMillis / 1e3);
    }
}
