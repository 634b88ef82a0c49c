package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.network.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Puts that Base's way would lose something in silence. */
class LossyPutsTest {
    @Test
    void aPutToASliceIsRefusedAndCutTextIsReported() throws IOException {
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .loadText("record(waveform, w) { field(FTVL, DOUBLE) field(NELM, 4) field(INP, [1, 2, 3]) }")
                        .start();
                Client client = Client.builder(ioc.network())
                        .timeout(Duration.ofSeconds(30))
                        .build()) {
            for (String name : List.of("ca://w.[1]", "pva://w.VAL[1:2]", "ca://w.{\"arr\":{s:1}}")) {
                assertThatThrownBy(() -> client.put(name, 9)).hasMessageContaining("would replace the whole array");
            }
            Options lenient = Options.DEFAULT.withRequest("record[whole=false]");
            assertThat(client.get("w").asDoubles()).containsExactly(1, 2, 3);
            assertThatThrownBy(() -> client.put("pva://w.[1:2]", List.of(8, 9), lenient))
                    .hasMessageContaining("replaces the whole array");

            String text = "twenty bytes of text";
            for (Options options : List.of(Options.DEFAULT, Options.DEFAULT.withCompletion())) {
                assertThatThrownBy(() -> client.put("ca://w.EGU", text, options))
                        .hasMessageContaining("cut to 15 bytes");
                client.put("ca://w.DESC", text, options);
            }
            client.put("ca://w.EGU", text, lenient);
        }
    }
}
