package io.kicker.models.shared.study;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement.Role;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublishedTest {
    private final Catalog catalog = new Catalog();

    private static List<Measurement> rowsOf(Profile profile) {
        return Measurements.about(profile, Measurements.published());
    }

    @ParameterizedTest
    @CsvSource({
        "vax,      7,  9,  5, 1,   2,  7",
        "vsystem, 11, 10, 10, 2.5, 4,  7",
        "fnp,     14, 17, 10, 2.5, 4, 11",
        "dxu,     13, 21, 10, 2.5, 4, 10"
    })
    void everyGateHoldsAlsoForAnotherSeed(
            String name, int fitRows, int predictRows, double worst, double fit, double predict, int constants) {
        Profile profile = catalog.resolve(name);
        assertThat(profile.model().constants()).hasSizeLessThanOrEqualTo(constants);
        assertThat(Validation.Gate.of(profile)).isEqualTo(new Validation.Gate(worst, fit, predict));
        for (long seed = 1; seed <= 2; seed++) {
            Validation validation = Validation.of(profile, rowsOf(profile), seed);
            assertThat(validation.errors(Role.FIT).getCount()).isEqualTo(fitRows);
            assertThat(validation.errors(Role.PREDICT).getCount()).isEqualTo(predictRows);
            assertThat(validation.errors(Role.FIT).getAverage()).isLessThanOrEqualTo(fit);
            assertThat(validation.errors(Role.PREDICT).getAverage()).isLessThanOrEqualTo(predict);
            assertThat(validation.rows())
                    .allSatisfy(row -> assertThat(row.error().orElse(0))
                            .as(row.measured().id())
                            .isLessThanOrEqualTo(worst));
        }
    }

    @Test
    void aWrongConstantFailsTheGate() {
        Profile profile = catalog.resolve("fnp,block_ms=22");
        assertThat(Validation.of(profile, rowsOf(profile), 1).passes(Validation.Gate.of(profile)))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"vax", "vsystem", "fnp", "dxu"})
    void theFitRowsAloneGiveTheShippedConstants(String name) {
        Profile shipped = catalog.resolve(name);
        List<Measurement> training =
                rowsOf(shipped).stream().filter(row -> row.role() == Role.FIT).toList();
        Profile fitted =
                new Calibration(shipped.withoutCalibration(), shipped.model().constants(), training, 1).solve();
        assertThat(fitted.presets()).isEqualTo(shipped.presets());
    }
}
