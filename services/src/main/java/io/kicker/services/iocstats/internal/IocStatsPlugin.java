package io.kicker.services.iocstats.internal;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Offers iocStats's DTYPs and routines. The code behind them is loaded when a record uses one. */
public final class IocStatsPlugin implements DevicePlugin {
    static final String STATS = "IOC stats";
    static final String CLUSTERS = "IOC stats clusts";
    static final String VARIABLE = "IOC env var";
    static final String EPICS_VARIABLE = "IOC epics var";

    private final Map<String, DeviceSupport> devices = new HashMap<>();
    private final Map<String, Routine> routines = new HashMap<>();

    @Override
    public void load(DriverContext context) {
        devices.put(STATS, new Support(context, STATS, Set.of("ai", "ao", "bi", "stringin", "waveform")));
        devices.put(CLUSTERS, new Support(context, CLUSTERS, Set.of("ai")));
        for (String dtyp : List.of(VARIABLE, EPICS_VARIABLE)) {
            devices.put(dtyp, new Support(context, dtyp, Set.of("stringin", "lsi", "waveform")));
        }
        for (String name : List.of("scanMonInit", "scanMon", "rebootProc")) {
            routines.put(name, new Named(context, name));
        }
    }

    @Override
    public Map<String, DeviceSupport> devices() {
        return devices;
    }

    @Override
    public Map<String, Routine> routines() {
        return routines;
    }

    @Override
    public boolean runsInSimulation() {
        return true;
    }

    private record Support(DriverContext context, String dtyp, Set<String> types) implements DeviceSupport {
        @Override
        public Device connect(DeviceLink link) {
            return context.shared(StatsDevices.class, StatsDevices::new).connect(dtyp, link);
        }

        @Override
        public void check(DeviceLink link) {
            context.shared(StatsDevices.class, StatsDevices::new).check(dtyp, link);
        }

        @Override
        public boolean supports(String recordType) {
            return types.contains(recordType);
        }
    }

    private record Named(DriverContext context, String name) implements Routine {
        @Override
        public int run(RoutineCall call) throws IOException {
            return context.shared(StatsRoutines.class, StatsRoutines::new).run(name, call);
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
