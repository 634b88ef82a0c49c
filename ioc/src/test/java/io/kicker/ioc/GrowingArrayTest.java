package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.network.Network;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class GrowingArrayTest {
    @Test
    void aChannelAccessClientIsNeverSentAPartOfAStructuredRecordsArray() throws IOException {
        PvRecord trace = PvRecord.builder(
                        "trace",
                        NormativeTypes.scalarArray(ScalarType.DOUBLE)
                                .defaultValue()
                                .with("value", new double[2]))
                .build();
        List<Integer> lengths = new CopyOnWriteArrayList<>();
        try (Ioc ioc = Ioc.builder().network(Network.isolated()).add(trace).start();
                Client client = Client.on(ioc.network())) {
            client.monitor("ca://trace", reading -> lengths.add(reading.asDoubles().length));
            await().atMost(Duration.ofMinutes(1)).until(() -> !lengths.isEmpty());

            trace.update(present -> present.with("value", new double[10]));
            await().atMost(Duration.ofMinutes(1)).until(() -> lengths.size() > 1);
        }

        assertThat(lengths).containsExactly(2, 10);
    }
}
