package io.kicker.ioc;

import io.kicker.limit.Settings;
import io.kicker.network.Network;
import io.kicker.pvdata.PvJson;
import java.util.TreeMap;

/** The line by which an IOC that was given port 0 tells a program where it is. */
final class PortReport {
    private PortReport() {}

    /** A JSON object of the variables with which a client finds the IOC. */
    static String of(Network network, int pvaPort) {
        Settings settings = network.settings();
        int ca = settings.port(5064, "EPICS_CAS_SERVER_PORT", "EPICS_CA_SERVER_PORT");
        int search = settings.port(5076, "EPICS_PVAS_BROADCAST_PORT", "EPICS_PVA_BROADCAST_PORT");
        var variables = new TreeMap<>(network.environment());
        variables
                .keySet()
                .removeIf(name -> !name.equals(Network.SIMULATION_PORT)
                        && !name.matches("EPICS_(CA|PVA)_.*(PORT|ADDR_LIST|NAME_SERVERS)"));
        variables.put("EPICS_CA_SERVER_PORT", String.valueOf(ca));
        variables.put("EPICS_PVA_SERVER_PORT", String.valueOf(pvaPort));
        variables.put("EPICS_PVA_BROADCAST_PORT", String.valueOf(search));
        if (network.isLocal()) {
            // libca has read its port by the time that ophyd is imported, but reads the list only when it searches.
            variables.put("EPICS_CA_ADDR_LIST", "127.0.0.1:" + ca);
        }
        return PvJson.write(variables);
    }
}
