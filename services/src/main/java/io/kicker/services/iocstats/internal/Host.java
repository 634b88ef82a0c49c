package io.kicker.services.iocstats.internal;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the operating system says of itself and of this process. A number that it cannot tell is NaN. */
final class Host {
    private Host() {}

    static double residentBytes() {
        return bytes("/proc/self/status", "VmRSS");
    }

    /** The sum of some of the host's kinds of memory. */
    static double memoryBytes(String... kinds) {
        return bytes("/proc/meminfo", kinds);
    }

    private static double bytes(String file, String... titles) {
        List<String> lines = lines(file);
        return 1024
                * Stream.of(titles)
                        .mapToDouble(title -> numbers(lines, title + ":", 1)[0])
                        .sum();
    }

    /** The first so many numbers after a title. */
    private static double[] numbers(List<String> lines, String title, int count) {
        return lines.stream()
                .filter(line -> line.startsWith(title))
                .findFirst()
                .map(line -> Stream.of(line.split("\\s+", -1))
                        .skip(1)
                        .limit(count)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .orElseGet(() ->
                        IntStream.range(0, count).mapToDouble(i -> Double.NaN).toArray());
    }

    private static List<String> lines(String file) {
        try {
            return Files.readAllLines(Path.of(file));
        } catch (IOException notLinux) {
            return List.of();
        }
    }

    static double openFiles() {
        return ask(UnixOperatingSystemMXBean.class, UnixOperatingSystemMXBean::getOpenFileDescriptorCount);
    }

    static double mostFiles() {
        return ask(UnixOperatingSystemMXBean.class, UnixOperatingSystemMXBean::getMaxFileDescriptorCount);
    }

    /** The per cent of all processors that the process has used since the last call, or else since its start. */
    static Supplier<Object> processLoad() {
        var load = new Load();
        return () -> load.next(
                ask(OperatingSystemMXBean.class, OperatingSystemMXBean::getProcessCpuTime),
                ManagementFactory.getRuntimeMXBean().getUptime()
                        * 1e6
                        * Runtime.getRuntime().availableProcessors());
    }

    /** As {@link #processLoad}, for the whole host. */
    static Supplier<Object> systemLoad() {
        var load = new Load();
        return () -> {
            // user, nice, system, idle, iowait, irq, softirq, steal
            double[] ticks = numbers(lines("/proc/stat"), "cpu ", 8);
            double all = Arrays.stream(ticks).sum();
            return all > 0
                    ? load.next(all - ticks[3] - ticks[4], all)
                    : ask(OperatingSystemMXBean.class, system -> 100 * system.getCpuLoad());
        };
    }

    /** The JVM's own figures for loads count from anybody's last call, so that two readers spoil each other's. */
    private static final class Load {
        private double busyBefore;
        private double allBefore;
        private double percent = Double.NaN;

        double next(double busy, double all) {
            if (all > allBefore) {
                percent = Math.max(0, Math.min(100, 100 * (busy - busyBefore) / (all - allBefore)));
                busyBefore = busy;
                allBefore = all;
            }
            return percent;
        }
    }

    private static <T> double ask(Class<T> kind, ToDoubleFunction<T> question) {
        Object system = ManagementFactory.getOperatingSystemMXBean();
        double answer = kind.isInstance(system) ? question.applyAsDouble(kind.cast(system)) : -1;
        return answer < 0 ? Double.NaN : answer;
    }

    static String kernel() {
        String machine = System.getProperty("os.arch", "").replace("amd64", "x86_64");
        return System.getProperty("os.name") + " " + System.getProperty("os.version") + " " + machine;
    }

    /** Off Linux it may ask a name server. */
    static Object name() {
        List<String> own = lines("/proc/sys/kernel/hostname");
        try {
            return own.isEmpty() ? InetAddress.getLocalHost().getHostName() : own.get(0);
        } catch (UnknownHostException e) {
            return Double.NaN;
        }
    }
}
