package io.kicker.services.iocstats.internal;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.RoutineCall;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** iocStats's routines for {@code sub} records. */
final class StatsRoutines {
    private final DriverContext context;
    private final Map<String, Long> lastScans = new ConcurrentHashMap<>();

    StatsRoutines(DriverContext context) {
        this.context = context;
    }

    int run(String name, RoutineCall call) throws IOException {
        if (name.equals("scanMon")) {
            return timeScan(call);
        } else if (name.equals("rebootProc")) {
            reboot(call);
        } else {
            call.set("E", -1);
        }
        return 0;
    }

    /** A to F each inhibit it, and L enables it. Whatever runs the IOC is to start it again. */
    private void reboot(RoutineCall call) throws IOException {
        if (call.getDouble("L") > 0.5
                && Stream.of("A", "B", "C", "D", "E", "F").allMatch(field -> call.getDouble(field) < 0.5)) {
            if (context.isSimulation() || !context.requestExit()) {
                throw new IOException(
                        context.isSimulation() ? "a simulation is not restarted" : "an embedded IOC is not restarted");
            }
            context.printError("IOC reboot started by " + call.recordName());
        }
    }

    /**
     * Gives the time since the last processing or, if A is 0, how far that is from the period. B and C are the minor and
     * major tolerance in per cent, D is the period if SCAN has none, and E shows the period in use.
     */
    private int timeScan(RoutineCall call) {
        long now = context.clock().nanoTime();
        Long last = lastScans.put(call.recordName(), now);
        double scan = call.scanPeriod().toNanos() / 1e9;
        double period = scan > 0 ? scan : Math.max(0, call.getDouble("D"));
        boolean absolute = call.getDouble("A") >= 0.5;
        double expected = absolute ? period : 0;
        double minor = period * call.getDouble("B") / 100;
        double major = period * call.getDouble("C") / 100;
        setLimit(call, "HIHI", expected + major);
        setLimit(call, "HIGH", expected + minor);
        setLimit(call, "LOW", absolute ? -period : -minor);
        setLimit(call, "LOLO", absolute ? -period : -major);
        if (last == null || period != call.getDouble("E")) {
            call.set("E", period);
            return -1;
        }
        call.set("VAL", (now - last) / 1e9 - period + expected);
        return 0;
    }

    private static void setLimit(RoutineCall call, String name, double limit) {
        call.field(name).ifPresent(field -> field.setAndPost(new Sample().setDouble(limit)));
    }
}
