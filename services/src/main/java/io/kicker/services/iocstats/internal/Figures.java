package io.kicker.services.iocstats.internal;

import static io.kicker.services.iocstats.internal.Figure.CLIENTS;
import static io.kicker.services.iocstats.internal.Figure.CPU;
import static io.kicker.services.iocstats.internal.Figure.FILES;
import static io.kicker.services.iocstats.internal.Figure.MEMORY;
import static io.kicker.services.iocstats.internal.Figure.constant;

import io.kicker.channel.Protocol;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.time.TimeFormat;
import io.kicker.text.Printable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the addresses of iocStats's records stand for. Each call makes a figure for one record, and may block. */
record Figures(DriverContext context) {
    private static final String NOT_AVAILABLE = "<not available>";

    /** The characters of a {@code stringin}, into which long texts are cut. */
    private static final int PART = 39;

    /** Base's queues and suspended tasks, and what only vxWorks and RTEMS have. */
    private static final Pattern MEANINGLESS = Pattern.compile(
            "(scanOnce|cb(Low|Medium|High)?)Queue(Size|Used|HiWtrMrk|Overruns)|suspended_tasks|(free|allocated)_blocks"
                    + "|max_free|workspace_(alloc|free|total)_bytes|(min_)?(data|sys)_mbuf|(inp|out)_errs|bootline(_[1-6])?|bsp_rev");

    private static final Map<String, String> EPICS_DEFAULTS = Map.of(
            "EPICS_CA_AUTO_ADDR_LIST", "YES",
            "EPICS_CA_AUTO_ARRAY_BYTES", "YES",
            "EPICS_CA_BEACON_PERIOD", "15.0",
            "EPICS_CA_CONN_TMO", "30.0",
            "EPICS_CA_MAX_ARRAY_BYTES", "16384",
            "EPICS_CA_MAX_SEARCH_PERIOD", "300.0",
            "EPICS_CA_MCAST_TTL", "1",
            "EPICS_CA_REPEATER_PORT", "5065",
            "EPICS_CA_SERVER_PORT", "5064",
            "EPICS_IOC_LOG_PORT", "7004");

    Figure variable(String name) {
        return new Figure("", false, () -> firstSet(name));
    }

    /** The value that is in force, which on a local network may not be the environment's. */
    Figure epicsVariable(String name) {
        return new Figure(
                "",
                false,
                () -> Stream.of(context.network().environment(), context.environment(), EPICS_DEFAULTS)
                        .flatMap(values -> Stream.ofNullable(values.get(name)))
                        .findFirst()
                        .orElse(""));
    }

    Figure named(String name) {
        IocStatus status = context.status();
        Runtime runtime = Runtime.getRuntime();
        return switch (name) {
            case "allocated_bytes" -> new Figure(MEMORY, true, Host::residentBytes);
            case "free_bytes" -> new Figure(MEMORY, true, () -> Host.memoryBytes("MemFree", "Buffers", "Cached"));
            case "total_bytes" -> new Figure(MEMORY, true, () -> Host.memoryBytes("MemTotal"));
            case "heap_used" -> new Figure(MEMORY, false, () -> runtime.totalMemory() - runtime.freeMemory());
            case "heap_free" ->
                new Figure(MEMORY, false, () -> runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory());
            case "heap_max" -> constant(runtime.maxMemory());
            case "ioc_cpuload", "cpu" -> new Figure(CPU, true, Host.processLoad());
            case "sys_cpuload" -> new Figure(CPU, true, Host.systemLoad());
            case "no_of_cpus" -> constant(runtime.availableProcessors());
            case "fd" -> new Figure(FILES, true, Host::openFiles);
            case "maxfd" -> constant(Host.mostFiles());
            case "ca_clients" -> clients(() -> status.clients(Protocol.CA).size());
            case "ca_connections" -> clients(() -> status.activity(Protocol.CA).channels());
            case "pva_clients" -> clients(() -> status.clients(Protocol.PVA).size());
            case "pva_connections" ->
                clients(() -> status.activity(Protocol.PVA).channels());
            case "scan_overruns" -> new Figure(CPU, false, status::scanOverruns);
            case "healthy" ->
                new Figure(CPU, true, () -> status.health().values().stream().allMatch(Optional::isEmpty) ? 1 : 0);
            case "records" -> constant(status.recordCount());
            case "proc_id" -> constant(ProcessHandle.current().pid());
            case "parent_proc_id" ->
                constant(ProcessHandle.current()
                        .parent()
                        .map(parent -> (double) parent.pid())
                        .orElse(Double.NaN));
            case "up_time" -> new Figure("", false, () -> describe(status.uptime()));
            case "start_time" -> constant(timeOfDay(status.started()));
            case "time" -> new Figure("", false, () -> timeOfDay(Instant.now()));
            case "hostname" -> new Figure("", true, Host::name);
            case "kernel_ver" -> constant(Host.kernel());
            case "epics_ver" -> constant("Kicker " + status.version());
            case "engineer" -> new Figure("", false, () -> firstSet("ENGINEER", "LOGNAME", "USER"));
            case "location" -> variable("LOCATION");
            case "pwd", "pwd1", "pwd2" ->
                part(name, context.directory().toAbsolutePath().normalize().toString());
            case "startup_script", "startup_script_1", "startup_script_2" -> part(name, script());
            default -> {
                if (!MEANINGLESS.matcher(name).matches()) {
                    throw new IllegalArgumentException("iocStats has no figure " + Printable.quote(name));
                }
                yield Figure.MEANINGLESS;
            }
        };
    }

    private static Figure clients(Supplier<Object> count) {
        return new Figure(CLIENTS, false, count);
    }

    private static Figure part(String name, String text) {
        int cut = Math.min(PART, text.length());
        return constant(name.endsWith("1") ? text.substring(0, cut) : name.endsWith("2") ? text.substring(cut) : text);
    }

    private String script() {
        String start = firstSet("STARTUP", "IOCSH_STARTUP_SCRIPT");
        String file = context.environment().getOrDefault("ST_CMD", "");
        return file.isEmpty() || start.equals(NOT_AVAILABLE) ? start : start + "/" + file;
    }

    private String firstSet(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.ofNullable(context.environment().get(name)))
                .findFirst()
                .orElse(NOT_AVAILABLE);
    }

    private static String timeOfDay(Instant time) {
        return TimeFormat.format("%F %T", TimeUnit.MILLISECONDS.toNanos(time.toEpochMilli()), ZoneId.systemDefault());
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
