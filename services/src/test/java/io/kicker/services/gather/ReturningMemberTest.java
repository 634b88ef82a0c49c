package io.kicker.services.gather;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ReturningMemberTest {
    private final ManualClock clock = new ManualClock(Instant.ofEpochSecond(1_700_000_000));
    private final AtomicReference<double[]> latest = new AtomicReference<>();

    private static PvRecord member(double value) {
        return PvRecord.builder(
                        "member",
                        NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue().with("value", value))
                .build();
    }

    private void awaitUpdate(double... values) {
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(() -> {
                    clock.advance(Duration.ofSeconds(1));
                    assertThat(latest.get()).containsExactly(values);
                });
    }

    @Test
    void aMonitorFollowsARecordOfItsOwnIocThatIsRemovedAndAddedAgain() throws IOException {
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .clock(clock)
                        .loadText("record(ao, steady) { field(VAL, 1) field(PINI, YES) }")
                        .add(member(2))
                        .service("gather", Map.of())
                        .start();
                var client = Client.builder(ioc.network())
                        .timeout(Duration.ofMinutes(1))
                        .build()) {
            client.call("gather", Map.of("op", "create", "name", "pair", "pvs", "steady,member"));
            client.monitor("pva://pair", update -> latest.set(update.asDoubles()));
            awaitUpdate(1, 2);

            ioc.remove("member");
            awaitUpdate(1, Double.NaN);

            ioc.add(member(3));
            awaitUpdate(1, 3);
            client.put("pva://member", 4);
            awaitUpdate(1, 4);
        }
    }
}
