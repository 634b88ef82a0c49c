package io.kicker.ioc.device;

import java.util.Map;

/** Device support and routines, as a jar offers them to {@link java.util.ServiceLoader}. */
public interface DevicePlugin {
    /**
     * Is called first, before the IOC reads any file. Each IOC has its own instance of the plug-in. Every IOC pays for
     * this call, so it should only add commands and types, and leave the rest until one of them is used.
     */
    default void load(DriverContext context) {}

    /** The kinds of device, by the names that DTYP gives them. */
    default Map<String, DeviceSupport> devices() {
        return Map.of();
    }

    /** The routines, by the names that SNAM and INAM give them. */
    default Map<String, Routine> routines() {
        return Map.of();
    }

    /**
     * Whether a simulation may use the plug-in, which must then reach no real equipment. Otherwise its devices and
     * routines get stand-ins there.
     */
    default boolean runsInSimulation() {
        return false;
    }
}
