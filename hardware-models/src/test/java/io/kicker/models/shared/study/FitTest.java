package io.kicker.models.shared.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement.Role;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FitTest {
    private final Catalog catalog = new Catalog();

    /** Round trips over 2 Mb/s with 7 ms each way, by arithmetic; one row may be spoilt. */
    private static List<Measurement> roundTrips(int spoilt) {
        var csv = new StringBuilder("scenario,parameters,metric,value\n");
        for (int row = 1; row <= 6; row++) {
            int bytes = row * 200;
            double ms = 14 + (16 + bytes) * 8 / 2000.0;
            csv.append("traffic,reply_bytes=" + bytes + ",round_trip," + (row == spoilt ? 2 * ms : ms) + "\n");
        }
        return Measurements.parse("mine.csv", csv.toString());
    }

    @Test
    void aFitRecoversKnownConstantsAndHoldsBackEveryThirdRow() {
        Fit fit = Fit.of(catalog.resolve("generic,baud=1e7,latency_ms=1"), roundTrips(0), List.of(), 1);
        Map<String, String> found = fit.profile().presets();
        assertThat(Double.parseDouble(found.get("baud"))).isCloseTo(2e6, withinPercentage(1));
        assertThat(Double.parseDouble(found.get("latency_ms"))).isCloseTo(7, withinPercentage(1));
        assertThat(fit.validation().errors(Role.PREDICT).getCount()).isEqualTo(2);
        assertThat(fit.validation().errors(Role.PREDICT).getMax()).isLessThan(0.5);
    }

    @Test
    void aRowThatIsHeldBackChangesTheErrorButNotTheFit() {
        Profile start = catalog.resolve("generic,baud=1e7,latency_ms=1");
        Fit spoilt = Fit.of(start, roundTrips(3), List.of(), 1);
        assertThat(spoilt.profile())
                .isEqualTo(Fit.of(start, roundTrips(0), List.of(), 1).profile());
        assertThat(spoilt.validation().errors(Role.PREDICT).getMax()).isCloseTo(50, withinPercentage(2));
    }

    @Test
    void constantsThatNoRowDependsOnAreLeftAlone() {
        Profile dxu = catalog.resolve("dxu");
        Fit fit = Fit.of(
                dxu,
                Measurements.parse("mine.csv", "scenario,parameters,metric,value\nloopback,,throughput,8200"),
                List.of("tcp_segment_ms", "hop_ms"),
                1);
        assertThat(fit.varied()).containsExactly("tcp_segment_ms");
        assertThat(fit.unconstrained()).containsExactly("hop_ms");
        assertThat(fit.profile().presets())
                .containsEntry("hop_ms", dxu.presets().get("hop_ms"));
    }

    @Test
    void spreadsheetsFormsAreRead() {
        List<Measurement> rows = Measurements.parse("mine.csv", """
                Tests of 3 May;;;

                Scenario;Parameters;Metric;Value
                ;;;
                traffic;"batch=2;reply_bytes=40";round_trip; 1,5
                """);
        assertThat(rows).singleElement().satisfies(row -> {
            assertThat(row.origin()).isEqualTo("mine.csv:5");
            assertThat(row.parameters()).isEqualTo(Map.of("batch", "2", "reply_bytes", "40"));
            assertThat(row.value()).isEqualTo(1.5);
        });
    }

    @Test
    void aFaultyRowIsNamedByItsLine() {
        assertRefused("traffic,,round_trip,\"1,500\",ms", "mine.csv: line 2: value '1,500' is ambiguous");
        assertRefused(
                "traffic,,round_trip,\"1,5\",\ntraffic,,round_trip,2.350,",
                "mine.csv: line 3: value '2.350' is ambiguous");
        assertRefused("traffic,,round_trip,1,s", "mine.csv:2: give round_trip in ms, not in s");
        assertRefused("traffic,,speed,1,", "mine.csv:2: there is no metric 'speed'");
        assertRefused("traffic,batch=0,round_trip,1,", "mine.csv:2: batch must be a whole number from 1");
        assertRefused("traffic,,round_trip,0,", "mine.csv:2: a value of 0");
    }

    private void assertRefused(String row, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Validation.of(
                        catalog.resolve("wan"),
                        Measurements.parse("mine.csv", "scenario,parameters,metric,value,unit\n" + row),
                        1))
                .withMessageStartingWith(message);
    }
}
