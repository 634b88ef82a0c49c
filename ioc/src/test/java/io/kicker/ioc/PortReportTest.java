package io.kicker.ioc;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.client.Client;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PortReportTest {
    static Stream<Network> networks() {
        return Stream.of(
                Network.simulation(Map.of(Network.SIMULATION_PORT, "0")),
                Network.isolated().with("EPICS_CAS_SERVER_PORT", "0").with("EPICS_PVAS_BROADCAST_PORT", "0"));
    }

    @ParameterizedTest
    @MethodSource("networks")
    void theReportedVariablesLeadToTheIoc(Network network) throws IOException {
        var printed = new StringWriter();
        try (Ioc ioc = Ioc.builder()
                .loadText("record(ao, a) { field(VAL, 7) }")
                .network(network)
                .console(new PrintWriter(printed), new PrintWriter(new StringWriter()))
                .start()) {
            Map<String, String> reported = Pattern.compile("\"(\\w+)\": ?\"([^\"]*)\"")
                    .matcher(printed.toString())
                    .results()
                    .collect(toMap(pair -> pair.group(1), pair -> pair.group(2)));
            assertThat(reported).containsEntry("EPICS_PVA_SERVER_PORT", String.valueOf(ioc.pvaPort()));
            try (Client client = Client.builder(Network.local(reported)).build()) {
                assertThat(client.get("ca://a").asDouble()).isEqualTo(7);
                assertThat(client.get("pva://a").asDouble()).isEqualTo(7);
            }
        }
    }
}
