package io.kicker.cli.internal.ioc;

import io.kicker.ioc.Ioc;
import java.io.PrintWriter;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells someone who has just started the demo what to try next. */
final class DemoHints {
    private DemoHints() {}

    /** The launcher passes on the name that it was called by, so that the commands work as they are printed. */
    static void print(Ioc ioc, Map<String, String> environment, PrintWriter out) {
        String ports = ioc.network().variables().entrySet().stream()
                .filter(variable -> variable.getKey().endsWith("_PORT"))
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .collect(Collectors.joining(" "));
        out.println();
        out.println("A simulated storage ring is running. Watch its orbit in a browser:");
        out.println();
        out.println("  " + ioc.httpAddress().orElseThrow() + "#records?q=SR:C01&pv=SR:Orbit:X&pv=SR:DCCT:Current");
        out.println();
        out.println("In another terminal, try:");
        out.println();
        if (!ports.isEmpty()) {
            out.println("  export " + ports);
        }
        out.print("""
                  kicker find --network local elemType=BPM elemField=x
                  kicker gather create --network local orbit --query 'elemType=BPM elemField=x' --sort sEnd --align tag
                  kicker gather get --network local orbit
                  kicker get --network local SR:DCCT:Current SR:C01:BPM1:X
                  kicker put --network local SR:C01:HCOR1:SP 0.1
                  kicker monitor --network local SR:C01:BPM1:X

                EPICS's own tools find it with these settings:

                  export EPICS_CA_AUTO_ADDR_LIST=NO EPICS_CA_ADDR_LIST=127.0.0.1
                  export EPICS_PVA_AUTO_ADDR_LIST=NO EPICS_PVA_ADDR_LIST=127.0.0.1
                  caget SR:DCCT:Current
                  pvget SR:Lattice

                """.replace("--network local", "--network " + (ioc.network().isSimulation() ? "simulation" : "local"))
                .replace("  kicker ", "  " + environment.getOrDefault("KICKER_COMMAND", "kicker") + " "));
        out.flush();
    }
}
