package io.kicker.ioc.internal.record.detector;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.internal.record.driver.AsynAddress;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a camera and a plug-in share: parameters by asyn's names, and the plug-ins that frames may go on to. */
abstract class ArrayPort {
    /** The parameters of {@code busy} records, whose work ends at once in a simulation. */
    private static final Set<String> DONE_AT_ONCE = Set.of("WRITE_FILE", "READ_FILE", "POOL_PRE_ALLOC_BUFFERS");

    final Callbacks callbacks;
    private final String name;
    private final List<ArrayPlugin> plugins;
    private final Map<String, Parameter> parameters = new HashMap<>();

    /** @param plugins all those of the IOC */
    ArrayPort(String name, Callbacks callbacks, List<ArrayPlugin> plugins) {
        this.name = name;
        this.callbacks = callbacks;
        this.plugins = plugins;
        set("PORT_NAME_SELF", name);
        set("ADCORE_VERSION", "3.14.0");
    }

    /** Acts on a parameter that a record has written. */
    abstract void written(String key);

    final Device connect(DeviceLink link, AsynAddress address) {
        Parameter parameter;
        synchronized (callbacks) {
            parameter = parameter(address.unit() == 0 ? address.parameter() : address.toString());
        }
        return parameter.connect(link);
    }

    private Parameter parameter(String key) {
        return parameters.computeIfAbsent(
                key,
                unused -> new Parameter(callbacks, () -> {
                    written(key);
                    if (DONE_AT_ONCE.contains(key)) {
                        set(key, 0);
                    }
                }));
    }

    final void set(String key, Object value) {
        parameter(key).set(value);
    }

    final double number(String key) {
        return parameter(key).number();
    }

    final int integer(String key) {
        return (int) number(key);
    }

    final boolean isOn(String key) {
        return number(key) != 0;
    }

    final String text(String key) {
        return parameter(key).text();
    }

    final int increment(String key) {
        set(key, integer(key) + 1);
        return integer(key);
    }

    final void showSize(Frame.Settings frame) {
        set("ARRAY_SIZE_X", frame.width());
        set("ARRAY_SIZE_Y", frame.height());
        set("ARRAY_SIZE", (int) frame.bytes());
        set("ARRAY_NDIMENSIONS", 2);
        int[] sizes = Arrays.copyOf(new int[] {frame.width(), frame.height()}, 10);
        set("ARRAY_DIMENSIONS", Array.wrap(ScalarType.INT, sizes));
    }

    final void showIdentity(int uniqueId, Instant time) {
        long seconds = time.getEpochSecond() - TimeStamps.EPICS_EPOCH.getEpochSecond();
        set("UNIQUE_ID", uniqueId);
        set("TIME_STAMP", (double) seconds + time.getNano() / 1e9);
        set("EPICS_TS_SEC", (int) seconds);
        set("EPICS_TS_NSEC", time.getNano());
    }

    /** A plug-in has one source, so a frame that comes from a camera cannot go round in a circle. */
    final void passOn(Frame frame, int uniqueId, Instant time) {
        for (ArrayPlugin plugin : plugins) {
            if (plugin.isOn("ENABLE_CALLBACKS")
                    && plugin.text("NDARRAY_PORT").equals(name)
                    && !plugin.isOn("NDARRAY_ADDR")) {
                plugin.take(frame, uniqueId, time);
            }
        }
    }
}
