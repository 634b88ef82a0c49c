package io.kicker.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import io.kicker.network.Network;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSettingsTest {
    /** Those that {@link Network#isolated} leaves unset. */
    static final List<String> OPTIONAL = List.of(
            "EPICS_CAS_SERVER_PORT",
            "EPICS_CAS_BEACON_PORT",
            "EPICS_CAS_BEACON_PERIOD",
            "EPICS_CA_BEACON_PERIOD",
            "EPICS_CAS_BEACON_ADDR_LIST",
            "EPICS_CAS_AUTO_BEACON_ADDR_LIST",
            "EPICS_CAS_IGNORE_ADDR_LIST",
            "EPICS_CA_MCAST_TTL",
            "EPICS_CA_CONN_TMO",
            "EPICS_PVAS_SERVER_PORT",
            "EPICS_PVAS_BROADCAST_PORT",
            "EPICS_PVAS_BEACON_ADDR_LIST",
            "EPICS_PVAS_AUTO_BEACON_ADDR_LIST",
            "EPICS_PVAS_IGNORE_ADDR_LIST",
            "EPICS_PVA_ADDR_LIST",
            "EPICS_PVA_AUTO_ADDR_LIST",
            "EPICS_PVA_CONN_TMO",
            "EPICS_KICKER_MAX_MESSAGE_BYTES",
            "EPICS_KICKER_MAX_SERVER_QUEUE");

    static final List<String> PORTS = List.of(
            "EPICS_CA_SERVER_PORT", "EPICS_CA_REPEATER_PORT", "EPICS_PVA_SERVER_PORT", "EPICS_PVA_BROADCAST_PORT");

    private final Pvs pvs = new Pvs();

    private void assertRefused(Network network, String variable, String value) {
        assertThatThrownBy(() -> Server.builder(pvs)
                        .network(network.with(variable, value))
                        .start()
                        .close())
                .hasMessageContainingAll(variable, value);
    }

    @ParameterizedTest
    @FieldSource({"OPTIONAL", "PORTS"})
    void aBadValueStopsTheStartAndIsNamed(String variable) {
        assertRefused(Network.isolated(), variable, ":nonsense");
    }

    @ParameterizedTest
    @ValueSource(strings = {"EPICS_CAS_INTF_ADDR_LIST", "EPICS_PVAS_INTF_ADDR_LIST"})
    void anInterfaceThatTheHostLacksIsNamed(String variable) {
        Network confined = Network.site(Network.isolated().environment());
        assertRefused(confined, variable, ":nonsense");
        assertRefused(confined, variable, "192.0.2.1");
    }

    @Test
    void emptyVariablesCountAsUnset() throws IOException {
        Network network = Network.isolated();
        for (String variable : OPTIONAL) {
            network = network.with(variable, "");
        }
        pvs.add("volts", FakePv.of(12.5));
        try (var server = Server.builder(pvs).network(network).start();
                var client = Client.on(network)) {
            assertThat(client.get("ca://volts").asDouble()).isEqualTo(12.5);
            assertThat(client.get("pva://volts").asDouble()).isEqualTo(12.5);
            assertThat(server.clients(Protocol.CA)).hasSize(1);
        }
    }
}
