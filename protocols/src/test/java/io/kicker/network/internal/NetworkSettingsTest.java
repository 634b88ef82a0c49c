package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.network.Network;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkSettingsTest {
    @Test
    void anEmptyVariableCountsAsUnset() {
        var settings =
                new NetworkSettings(Network.site(Map.of("EPICS_CAS_SERVER_PORT", " ", "EPICS_CA_SERVER_PORT", "6000")));
        assertThat(settings.port(5064, "EPICS_CAS_SERVER_PORT", "EPICS_CA_SERVER_PORT"))
                .isEqualTo(6000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"host:port", "host:70000", "a,b", ":5064"})
    void aBadAddressNamesItsVariable(String text) {
        var settings = new NetworkSettings(Network.site(Map.of("EPICS_CA_ADDR_LIST", text)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings.addresses(5064, "EPICS_CA_ADDR_LIST"))
                .withMessageContainingAll("EPICS_CA_ADDR_LIST", text);
    }

    @Test
    void aLocalNetworkDropsEveryAddressOffLoopback() {
        var settings = new NetworkSettings(
                Network.local(Map.of("EPICS_CA_ADDR_LIST", "192.0.2.7 ioc.example 127.0.0.2:7000")));
        assertThat(Addresses.destinations(settings, settings.addresses(5064, "EPICS_CA_ADDR_LIST"), true, 5064))
                .contains(new InetSocketAddress("127.0.0.2", 7000))
                .allMatch(address -> address.getAddress().isLoopbackAddress());
    }
}
