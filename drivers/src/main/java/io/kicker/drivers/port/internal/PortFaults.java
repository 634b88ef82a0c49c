package io.kicker.drivers.port.internal;

import io.kicker.drivers.port.internal.SimulatedFarEnd.Fault;
import io.kicker.ioc.device.DriverContext;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The two PVs by which a user gives one simulated port a fault. Any thread may use it. */
public final class PortFaults {
    private static final int LONGEST_DELAY_SECONDS = 3600;

    private static final List<Fault> FAULTS = List.of(Fault.values());
    private static final List<String> NAMES = List.of("None", "Dead", "Silent", "Slow", "Garbled");

    private final SimulatedFarEnd farEnd;
    private final String faultPv;
    private final Consumer<Structure> showFault;
    private final Consumer<Structure> showDelay;

    PortFaults(DriverContext context, String port, SimulatedFarEnd farEnd) {
        this.farEnd = farEnd;
        String prefix = ("SIM:" + iocName(context.environment()) + port).replaceAll("[\\s\".]", "_");
        faultPv = prefix + ":FAULT";
        showFault = context.addPv(faultPv, fault(0), put -> setFault(put.getInt("value.index")));
        showDelay = context.addPv(
                prefix + ":DELAY", delay(SimulatedFarEnd.USUAL_DELAY_SECONDS), put -> setDelay(put.getDouble("value")));
    }

    /** Keeps apart the PVs of several simulations, whose ports are often named alike. */
    private static String iocName(Map<String, String> variables) {
        return Stream.of("IOCNAME", "IOC")
                .map(name -> variables.getOrDefault(name, ""))
                .filter(name -> !name.isEmpty())
                .map(name -> name + ":")
                .findFirst()
                .orElse("");
    }

    String faultPv() {
        return faultPv;
    }

    /** Sets a fault by its name and, unless the seconds are empty, how late a slow port's replies are. */
    public void set(String name, String seconds) {
        int index = NAMES.indexOf(OptionValues.oneOf("the fault", name, NAMES.toArray(String[]::new)));
        if (!seconds.isEmpty()) {
            showDelay.accept(setDelay(OptionValues.number("the delay", seconds, 0, LONGEST_DELAY_SECONDS)));
        }
        showFault.accept(setFault(index));
    }

    /** As for a record's drive limits, a put beyond the range gives the nearest value within it. */
    private Structure setDelay(double seconds) {
        double within = seconds > 0 ? Math.min(seconds, LONGEST_DELAY_SECONDS) : 0;
        farEnd.setDelay(within);
        return delay(within);
    }

    private Structure setFault(int index) {
        int known = index >= 0 && index < NAMES.size() ? index : 0;
        farEnd.setFault(FAULTS.get(known));
        return fault(known);
    }

    private static Structure fault(int index) {
        return NormativeTypes.enumeration()
                .defaultValue()
                .with("value.choices", Array.of(ScalarType.STRING, NAMES))
                .with("value.index", index);
    }

    private static Structure delay(double seconds) {
        return NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue().with("value", seconds);
    }
}
