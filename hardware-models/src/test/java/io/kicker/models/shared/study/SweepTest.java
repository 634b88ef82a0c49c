package io.kicker.models.shared.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.models.shared.Catalog;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SweepTest {
    private static Sweep sweep(String model, String scenario, String name, String values) {
        return Sweep.of(new Catalog().resolve(model), scenario, Map.of(name, values), new Sweep.Spacing(10, false), 1);
    }

    @Test
    void theKneeOfBisyncIsAtTwelveUsers() {
        assertThat(sweep("fnp", "bisync", "users", "2..20").knee("throughput"))
                .map(Sweep.Point::x)
                .contains(12.0);
    }

    @Test
    void straightAndLevelCurvesHaveNoKnee() {
        assertThat(sweep("vsystem", "remote_access", "calls", "1000,2000,4000").knee("elapsed"))
                .isEmpty();
        assertThat(sweep("dxu", "ftp", "size_kb", "100,200,900").knee("throughput"))
                .isEmpty();
    }
}
