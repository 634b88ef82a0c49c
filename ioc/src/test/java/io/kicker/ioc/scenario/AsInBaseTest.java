package io.kicker.ioc.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AsInBaseTest {
    @ParameterizedTest(name = "{0}")
    @MethodSource("io.kicker.ioc.scenario.Scenario#names")
    void theServersGiveTheAnswersThatBaseGave(String name) throws Exception {
        Scenario scenario = Scenario.read(name);
        assertThat(scenario.moves()).anyMatch(move -> !move.recorded().isEmpty());
        try (var ioc = new KickerIoc(scenario)) {
            assertThat(scenario.differences(Player.play(scenario, ioc))).isEmpty();
        }
    }
}
