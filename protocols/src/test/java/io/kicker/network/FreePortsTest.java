package io.kicker.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FreePortsTest {
    @Test
    void networksWhoseServersHaveYetToStartShareNoPort() {
        assertThat(Stream.generate(Network::isolated)
                        .limit(200)
                        .flatMap(network -> network.variables().entrySet().stream())
                        .filter(variable -> variable.getKey().endsWith("_PORT"))
                        .map(variable -> Integer.parseInt(variable.getValue())))
                .hasSize(800)
                .doesNotHaveDuplicates()
                .allMatch(port -> port < 32_768, "below the ephemeral range");
    }

    @Test
    void aPortInUseIsPassedOver() throws IOException {
        try (var inUse = new DatagramSocket(FreePorts.take(1) + 1, InetAddress.getLoopbackAddress())) {
            assertThat(FreePorts.take(1)).isNotEqualTo(inUse.getLocalPort());
        }
    }
}
