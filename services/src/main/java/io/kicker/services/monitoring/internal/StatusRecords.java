package io.kicker.services.monitoring.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.service.LoadContext;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.text.Printable;
import java.io.Closeable;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** The status PVs: ordinary records, with the names that iocStats has made usual, and the device that they read. */
public final class StatusRecords implements Service {

    /** With the longest of the names, 43 characters make the 60 that a record's name may have. */
    private static final Pattern PREFIX = Pattern.compile("[^\\s.\"'\\\\$]{1,43}");

    private static final DateTimeFormatter TIME_OF_DAY =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    @Override
    public String name() {
        return "status-pvs";
    }

    @Override
    public void load(LoadContext context) {
        String prefix =
                context.options().getOrDefault("prefix", List.of("")).get(0).replaceFirst(":$", "");
        IocStatus status = context.status();
        context.addDevice("IOC Status", link -> device(figure(link.address(), status)));
        context.loadText(database(prefix), Map.of("P", prefix));
    }

    @Override
    public Closeable start(ServiceContext context) {
        return () -> {};
    }

    /** The records' text, in which {@code $(P)} stands for the prefix, which is checked here. */
    private static String database(String prefix) {
        if (!PREFIX.matcher(prefix).matches()) {
            throw new IllegalArgumentException("the prefix of the status PVs is " + Printable.quote(prefix)
                    + ", but must be 1 to 43 characters with no blank, dot, quote, backslash or $");
        }
        return Uncheck.get(() -> IOUtils.toString(StatusRecords.class.getResource("status.db"), UTF_8));
    }

    private static Device device(Supplier<Object> figure) {
        return new Device() {
            @Override
            public void read(Sample into) {
                into.setValue(figure.get());
            }
        };
    }

    private static Supplier<Object> figure(String name, IocStatus status) {
        Runtime runtime = Runtime.getRuntime();
        return switch (name) {
            case "healthy" -> () -> status.health().values().stream().allMatch(Optional::isEmpty) ? 1 : 0;
            case "uptime" -> () -> describe(status.uptime());
            case "started" -> () -> TIME_OF_DAY.format(status.started());
            case "now" -> () -> TIME_OF_DAY.format(Instant.now());
            case "records" -> status::recordCount;
            case "overruns" -> status::scanOverruns;
            case "caClients" -> () -> status.clients(Protocol.CA).size();
            case "caChannels" -> () -> status.activity(Protocol.CA).channels();
            case "pvaClients" -> () -> status.clients(Protocol.PVA).size();
            case "pvaChannels" -> () -> status.activity(Protocol.PVA).channels();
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
            case "host" -> StatusRecords::hostName;
            case "kernel" -> () -> System.getProperty("os.name") + " " + System.getProperty("os.version");
            case "version" -> () -> "Kicker " + status.version();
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

    /** It may ask a name server, and so block. */
    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
