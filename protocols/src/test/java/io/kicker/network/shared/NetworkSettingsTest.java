package io.kicker.network.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.network.Network;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkSettingsTest {
    @Test
    void anEmptyVariableCountsAsUnset() {
        var settings = Network.site(Map.of("EPICS_CAS_SERVER_PORT", " ", "EPICS_CA_SERVER_PORT", "6000"))
                .settings();
        assertThat(settings.port(5064, "EPICS_CAS_SERVER_PORT", "EPICS_CA_SERVER_PORT"))
                .isEqualTo(6000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"host:port", "host:70000", "a,b", ":5064"})
    void aBadAddressNamesItsVariable(String text) {
        var settings = Network.site(Map.of("EPICS_CA_ADDR_LIST", text));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Addresses.listed(settings, 5064, "EPICS_CA_ADDR_LIST"))
                .withMessageContainingAll("EPICS_CA_ADDR_LIST", text);
    }

    @Test
    void aLocalNetworkDropsEveryAddressOffLoopback() {
        var settings = Network.local(Map.of("EPICS_CA_ADDR_LIST", "192.0.2.7 ioc.example 127.0.0.2:7000"));
        assertThat(Addresses.destinations(settings, Addresses.listed(settings, 5064, "EPICS_CA_ADDR_LIST"), true, 5064))
                .contains(new InetSocketAddress("127.0.0.2", 7000))
                .allMatch(address -> address.getAddress().isLoopbackAddress());
    }

    @Test
    void onlyItsOwnVariableMovesTheNetworkOfSimulations() {
        Network simulation = Network.simulation(
                        Map.of("EPICS_CAS_SERVER_PORT", "5064", "EPICS_PVA_NAME_SERVERS", "localhost:5075"))
                .with("EPICS_CA_SERVER_PORT", "5064")
                .with("EPICS_CA_ADDR_LIST", "127.0.0.1:5064");
        assertThat(simulation.variables())
                .isEqualTo(Map.of(
                        "EPICS_CA_SERVER_PORT", "29064",
                        "EPICS_CA_REPEATER_PORT", "29065",
                        "EPICS_PVA_SERVER_PORT", "29075",
                        "EPICS_PVA_BROADCAST_PORT", "29076"));
        assertThat(simulation.with(Network.SIMULATION_PORT, "30000").variables())
                .containsEntry("EPICS_PVA_BROADCAST_PORT", "30012");
        for (String bad : List.of("5064", "5053", "80", "65530", "many")) {
            assertThatThrownBy(() -> simulation.with(Network.SIMULATION_PORT, bad))
                    .hasMessageContaining(Network.SIMULATION_PORT);
        }
    }
}
