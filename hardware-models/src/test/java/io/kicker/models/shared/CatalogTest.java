package io.kicker.models.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kicker.models.Metric;
import io.kicker.models.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
    private final Catalog catalog = new Catalog();

    @TempDir
    Path folder;

    @Test
    void everyScenarioRunsOnItsDefaultsAndRepeatsItself() {
        for (Profile profile : catalog.all()) {
            for (Scenario scenario : profile.scenarios()) {
                var metrics = profile.run(scenario.name(), Map.of(), 5).metrics();
                assertThat(metrics).map(Metric::value).isNotEmpty().allMatch(value -> value >= 0);
                assertThat(profile.run(scenario.name(), Map.of(), 5).metrics()).isEqualTo(metrics);
            }
        }
    }

    @Test
    void todaysLinksAgreeWithArithmetic() {
        Map<String, String> stream = Map.of("request_bytes", "0", "reply_bytes", "1000", "batch", "100");
        assertThat(catalog.resolve("serial,baud=9600").run("traffic", stream, 1).value("throughput"))
                .isCloseTo(0.96, withinPercentage(1));
        assertThat(catalog.resolve("wan").run("traffic", Map.of(), 1).value("round_trip"))
                .isCloseTo(40.4, withinPercentage(1));
        assertThat(catalog.resolve("gateway")
                        .run("traffic", Map.of("batch", "500"), 1)
                        .value("request_rate"))
                .isCloseTo(0.2 / 80e-6, withinPercentage(3));
    }

    @Test
    void aWrongParameterGetsTheListOfValidOnes() {
        for (String wrong : new String[] {"speed=1", "baud=-5", "baud=NaN", "baud=9600d", "release=9"}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> catalog.resolve("fnp," + wrong))
                    .withMessageContainingAll(wrong.substring(0, 4), "baud (50 to 10000000)", "release (8.0 or 7.0)");
        }
    }

    @Test
    void aWrittenFileReadsBackEvenFromNotepad() throws IOException {
        Profile profile = catalog.resolve("fnp,baud=1200,release=7.0");
        Path file = folder.resolve("old.link");
        Files.writeString(file, LinkFile.format(profile).replace("\n", "\r\n"), StandardCharsets.UTF_16);
        Profile read = catalog.resolve(file.toString());
        assertThat(read.name()).isEqualTo("old");
        assertThat(read.presets()).isEqualTo(profile.presets());
    }

    @Test
    void aFaultInAFileIsNamedByItsLine() throws IOException {
        assertRefused("model = wan\n\nlatency_ms = slow", ":3: latency_ms must be a number");
        assertRefused("model = wan\nbaud = 100\nbaud = 200", ":3: baud is already set on line 2");
        assertRefused("version = 2\nmodel = wan", ":1: this Kicker reads version 1");
        assertRefused("model = lan", ":1: there is no model 'lan'");
        assertRefused("baud = 100", "no line that names the model");
    }

    private void assertRefused(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("my.link"), text);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> catalog.resolve(file.toString()))
                .withMessageContaining(message);
    }
}
