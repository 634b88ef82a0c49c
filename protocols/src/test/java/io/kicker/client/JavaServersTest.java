package io.kicker.client;

import static io.kicker.client.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.cosylab.epics.caj.cas.CAJServerContext;
import com.cosylab.epics.caj.cas.util.DefaultServerImpl;
import gov.aps.jca.configuration.DefaultConfiguration;
import gov.aps.jca.dbr.DBRType;
import io.kicker.client.ClientException.Reason;
import io.kicker.network.Network;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.epics.pva.PVASettings;
import org.epics.pva.data.PVADouble;
import org.epics.pva.data.PVADoubleArray;
import org.epics.pva.data.PVAInt;
import org.epics.pva.data.PVAStructure;
import org.epics.pva.server.PVAServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The client against JCA's and core-pva's servers. */
class JavaServersTest {
    private final Network network = Network.isolated();

    private final Client client = Client.builder(network).timeout(Site.PATIENCE).build();
    private final Recorder recorder = new Recorder();

    @AfterEach
    void closeClient() {
        client.close();
    }

    @Test
    void itReadsWritesAndMonitorsJca() throws Exception {
        var pvs = new DefaultServerImpl();
        pvs.createMemoryProcessVariable("x", DBRType.DOUBLE, new double[] {1.5}).setUnits("mm");
        pvs.createMemoryProcessVariable("a", DBRType.INT, new int[] {1, 2, 3});
        pvs.createMemoryProcessVariable("e", DBRType.ENUM, new short[] {1}).setEnumLabels(new String[] {"Off", "On"});
        var configuration = new DefaultConfiguration("server");
        configuration.setAttribute(
                "server_port", String.valueOf(network.settings().port(0, "EPICS_CA_SERVER_PORT")));
        configuration.setAttribute(
                "beacon_port", String.valueOf(network.settings().port(0, "EPICS_CA_REPEATER_PORT")));
        configuration.setAttribute("beacon_addr_list", "127.0.0.1");
        configuration.setAttribute("auto_beacon_addr_list", "false");
        var server = new CAJServerContext();
        server.configure(configuration);
        server.initialize(pvs);
        try {
            assertThat(client.get("ca://x", Options.DEFAULT.withMetadata())
                            .metadata()
                            .units())
                    .isEqualTo("mm");
            assertThat(client.get("ca://e").asString()).isEqualTo("On");
            assertThat(client.putGet("ca://a", List.of(4, 5, 6)).asDoubles()).containsExactly(4, 5, 6);

            client.monitor("x", recorder);
            recorder.awaitLast("1.5");
            client.put("ca://x", 2.5);
            recorder.awaitLast("2.5");
        } finally {
            server.destroy();
        }
        recorder.awaitLast("disconnected");
    }

    @Test
    void itReadsWritesMonitorsAndCallsCorePva() throws Exception {
        PVASettings.EPICS_PVAS_BROADCAST_PORT = network.settings().port(0, "EPICS_PVA_BROADCAST_PORT");
        PVASettings.EPICS_PVA_SERVER_PORT = network.settings().port(0, "EPICS_PVA_SERVER_PORT");
        PVASettings.EPICS_PVAS_INTF_ADDR_LIST = "127.0.0.1";
        PVASettings.EPICS_PVA_ENABLE_IPV6 = false;
        PVASettings.logger.setLevel(Level.SEVERE);
        try (var server = new PVAServer()) {
            server.createPV(
                    "x",
                    new PVAStructure("", "demo", new PVADouble("value", 1.5)),
                    (tcp, pv, changes, written) -> pv.update(written));
            server.createPV("a", new PVAStructure("", "demo", new PVADoubleArray("value", 1, 2, 3)));
            server.createPV("twice", argument -> {
                PVAInt n = argument.<PVAStructure>get("query").get("n");
                return new PVAStructure("", "", new PVAInt("value", 2 * n.get()));
            });

            assertThat(client.get("pva://a").asDoubles()).containsExactly(1, 2, 3);
            assertThat(client.info("pva://a").type().id()).isEqualTo("demo");
            assertFails(Reason.REFUSED, () -> client.put("pva://a", List.of(1))).contains("No write access");
            assertThat(client.call("twice", Map.of("n", 4)).getInt("value")).isEqualTo(8);
            assertThat(client.call("twice", Map.of("n", 5)).getInt("value")).isEqualTo(10);

            client.monitor("x", recorder);
            recorder.awaitLast("1.5");
            client.put("pva://x", 2.5);
            recorder.awaitLast("2.5");
            assertThat(client.putGet("pva://x", 3.5).asDouble()).isEqualTo(3.5);
        }
    }
}
