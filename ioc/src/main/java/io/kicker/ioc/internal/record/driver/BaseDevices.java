package io.kicker.ioc.internal.record.driver;

import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.ioc.shared.output.Topic;
import io.kicker.ioc.time.TimeFormat;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.TimeStamps;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The device support that EPICS Base brings, other than its soft channels. */
public final class BaseDevices implements DevicePlugin {
    private final Map<String, AtomicBoolean> states = new ConcurrentHashMap<>();
    private volatile Function<String, @Nullable String> environment = name -> null;
    private volatile IocOutput output = new IocOutput();

    /** Says where {@code stdio} prints, which until then is nowhere. */
    public void setOutput(IocOutput value) {
        output = value;
    }

    /** Says where {@code getenv} looks. */
    public void setEnvironment(Function<String, @Nullable String> variables) {
        environment = variables;
    }

    /** The named flags of {@code Db State}, which filters and links may use too. Any thread may add to them. */
    public Map<String, AtomicBoolean> states() {
        return states;
    }

    @Override
    public Map<String, DeviceSupport> devices() {
        Map<String, DeviceSupport> devices = new LinkedHashMap<>();
        devices.put("Soft Timestamp", new ForTypes(BaseDevices::timestamp, Set.of("ai", "stringin")));
        devices.put("General Time", new ForTypes(BaseDevices::generalTime, Set.of("ai", "bo", "longin", "stringin")));
        devices.put("stdio", new ForTypes(this::stream, Set.of("lso", "printf", "stringout")));
        devices.put("getenv", new ForTypes(this::variable, Set.of("lsi", "stringin")));
        devices.put("Db State", new ForTypes(this::state, Set.of("bi", "bo")));
        return devices;
    }

    private static Device timestamp(DeviceLink link) {
        if (link.valueType() == STRING) {
            return new SynchronousDevice(into ->
                    into.setString(TimeFormat.format(link.address(), into.epochNanos(), ZoneId.systemDefault())));
        }
        return new SynchronousDevice(into -> into.setDouble(epicsSeconds(into.epochNanos())));
    }

    private static double epicsSeconds(long nanosSince1970) {
        return (double) (nanosSince1970 - TimeStamps.toNanos(TimeStamps.EPICS_EPOCH)) / 1e9;
    }

    /** There is one source of time, and it does not fail. */
    private static Device generalTime(DeviceLink link) throws IOException {
        return new SynchronousDevice(
                switch (link.address().toUpperCase(Locale.ROOT)) {
                    case "TIME" ->
                        into -> into.setDouble(epicsSeconds(link.clock().epochNanos()));
                    case "GETERRCNT" -> into -> into.setInteger(INT, 0);
                    case "RSTERRCNT" -> value -> {};
                    case "BESTTCP", "TOPTCP" -> into -> into.setString("OS Clock");
                    case "BESTTEP" -> into -> into.setString("No Provider");
                    default -> throw new IOException("General Time has no " + link.address());
                });
    }

    private Device stream(DeviceLink link) throws IOException {
        boolean standardOutput = link.address().equals("stdout");
        if (!standardOutput && !Set.of("stderr", "errlog").contains(link.address())) {
            throw new IOException("use @stdout, @stderr or @errlog");
        }
        Topic topic = standardOutput ? Topic.STDOUT : Topic.ERRORS;
        return new SynchronousDevice(value -> output.print(topic, value.getString()));
    }

    private Device variable(DeviceLink link) {
        return new SynchronousDevice(into -> {
            String value = environment.apply(link.address());
            into.setString(value == null ? "" : value);
            if (value == null) {
                into.setAlarm(new Alarm(Severity.INVALID, Condition.UDF, "No such ENV"));
            }
        });
    }

    private Device state(DeviceLink link) {
        AtomicBoolean state = states.computeIfAbsent(link.address(), name -> new AtomicBoolean());
        return link.isOutput()
                ? new SynchronousDevice(value -> state.set(value.getLong() != 0))
                : new SynchronousDevice(into -> into.setInteger(USHORT, state.get() ? 1 : 0));
    }

    private record ForTypes(DeviceSupport support, Set<String> types) implements DeviceSupport {
        @Override
        public Device connect(DeviceLink link) throws IOException, InterruptedException {
            return support.connect(link);
        }

        @Override
        public boolean supports(String recordType) {
            return types.contains(recordType);
        }
    }

    /** A device that answers at once, in whichever direction its record transfers. */
    private record SynchronousDevice(Consumer<Sample> transfer) implements Device {
        @Override
        public void read(Sample into) {
            transfer.accept(into);
        }

        @Override
        public void write(Sample value) {
            transfer.accept(value);
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
