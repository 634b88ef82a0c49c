package io.kicker.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import io.kicker.network.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FullServerTest {
    private static final Duration PATIENCE = Duration.ofSeconds(25);

    private final Pvs pvs = new Pvs();

    FullServerTest() {
        pvs.add("volts", FakePv.of(12.5));
    }

    @Test
    void aConnectionThatHasSaidNothingGivesWayToAClient() throws IOException {
        Network network = Network.isolated().with("EPICS_KICKER_MAX_CONNECTIONS", "1");
        try (var server = Server.builder(pvs).network(network).start();
                var ca = new Socket(InetAddress.getLoopbackAddress(), server.caPort());
                var pva = new Socket(InetAddress.getLoopbackAddress(), server.pvaPort());
                var client = Client.builder(network).timeout(PATIENCE).build()) {
            await().atMost(PATIENCE)
                    .until(() -> server.clients(Protocol.CA).size()
                                    + server.clients(Protocol.PVA).size()
                            == 2);
            assertThat(client.get("ca://volts").asDouble()).isEqualTo(12.5);
            assertThat(client.get("pva://volts").asDouble()).isEqualTo(12.5);
            assertThat(ca.getInputStream().readAllBytes()).isNotEmpty();
            assertThat(pva.getInputStream().readAllBytes()).isNotEmpty();

            try (var late = new Socket(InetAddress.getLoopbackAddress(), server.caPort())) {
                assertThat(late.getInputStream().readAllBytes()).isEmpty();
            }
        }
    }
}
