package io.kicker.ioc.internal.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.network.internal.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** The status PVs: ordinary records, with the names that iocStats has made usual, and the device that they read. */
public final class StatusRecords implements DeviceSupport {
    public static final String DTYP = "IOC Status";

    /** With the longest of the names, 43 characters make the 60 that a record's name may have. */
    private static final Pattern PREFIX = Pattern.compile("[^\\s.\"'\\\\$]{1,43}");

    private static final DateTimeFormatter TIME_OF_DAY =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final Supplier<IocStatistics> source;

    /** The vitals are asked for when the records are initialised. */
    public StatusRecords(Supplier<IocStatistics> source) {
        this.source = source;
    }

    /** The records' text, in which {@code $(P)} stands for the prefix, which is checked here. */
    public static String database(String prefix) {
        if (!PREFIX.matcher(prefix).matches()) {
            throw new IllegalArgumentException("the prefix of the status PVs is " + Printable.quote(prefix)
                    + ", but must be 1 to 43 characters with no blank, dot, quote, backslash or $");
        }
        try (InputStream in = Objects.requireNonNull(StatusRecords.class.getResourceAsStream("status.db"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Device connect(DeviceLink link) {
        Supplier<Object> figure = figure(link.address(), source.get());
        return new Device() {
            @Override
            public void read(Sample into) {
                into.setValue(figure.get());
            }
        };
    }

    private static Supplier<Object> figure(String name, IocStatistics vitals) {
        Runtime runtime = Runtime.getRuntime();
        return switch (name) {
            case "healthy" -> () -> vitals.health().isGood() ? 1 : 0;
            case "uptime" -> () -> describe(vitals.uptime());
            case "started" -> () -> TIME_OF_DAY.format(vitals.started());
            case "now" -> () -> TIME_OF_DAY.format(Instant.now());
            case "records" -> vitals::records;
            case "overruns" -> vitals::scanOverruns;
            case "caClients" -> () -> vitals.clientCount(Protocol.CA);
            case "caChannels" -> () -> vitals.traffic(Protocol.CA).channels;
            case "pvaClients" -> () -> vitals.clientCount(Protocol.PVA);
            case "pvaChannels" -> () -> vitals.traffic(Protocol.PVA).channels;
            case "heapUsed" -> () -> runtime.totalMemory() - runtime.freeMemory();
            case "heapFree" -> () -> runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
            case "heapMax" -> runtime::maxMemory;
            case "cpus" -> runtime::availableProcessors;
            case "iocLoad" -> ask(OperatingSystemMXBean.class, system -> 100 * system.getProcessCpuLoad());
            case "systemLoad" -> ask(OperatingSystemMXBean.class, system -> 100 * system.getCpuLoad());
            case "files" -> ask(UnixOperatingSystemMXBean.class, UnixOperatingSystemMXBean::getOpenFileDescriptorCount);
            case "filesMax" ->
                ask(UnixOperatingSystemMXBean.class, UnixOperatingSystemMXBean::getMaxFileDescriptorCount);
            case "pid" -> () -> ProcessHandle.current().pid();
            case "host" -> IocStatistics::hostName;
            case "kernel" -> () -> System.getProperty("os.name") + " " + System.getProperty("os.version");
            case "version" -> () -> "Kicker " + IocStatistics.version();
            default -> throw new IllegalArgumentException("the IOC has no status named \"" + name + '"');
        };
    }

    /** Where the system cannot tell, the value is NaN, which a record takes for undefined. */
    private static <T> Supplier<Object> ask(Class<T> kind, ToDoubleFunction<T> question) {
        return () -> {
            Object system = ManagementFactory.getOperatingSystemMXBean();
            double answer = kind.isInstance(system) ? question.applyAsDouble(kind.cast(system)) : -1;
            return answer < 0 ? Double.NaN : answer;
        };
    }

    /** As in {@code 3 days, 04:05:06}. */
    static String describe(Duration uptime) {
        long days = uptime.toDays();
        return (days == 0 ? "" : days + (days == 1 ? " day, " : " days, "))
                + String.format(
                        Locale.ROOT,
                        "%02d:%02d:%02d",
                        uptime.toHoursPart(),
                        uptime.toMinutesPart(),
                        uptime.toSecondsPart());
    }
}
