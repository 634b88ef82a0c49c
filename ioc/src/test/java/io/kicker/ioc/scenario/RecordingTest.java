package io.kicker.ioc.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.scenario.Scenario.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records scenarios from Base, and tests that. */
class RecordingTest {
    private static final String CHOICE = "scenarios.record";

    @TempDir
    Path folder;

    static List<String> chosen() throws IOException {
        String names = System.getProperty(CHOICE);
        return names.equals("all") ? Scenario.names() : List.of(names.split(" "));
    }

    /** What {@code .ci/record-scenarios} runs. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("chosen")
    @EnabledIfSystemProperty(named = CHOICE, matches = ".+")
    void rewriteTheFile(String name) throws Exception {
        Files.write(Scenario.fileOf(name), recordFromBase(Scenario.read(name)));
    }

    private List<String> recordFromBase(Scenario scenario) throws Exception {
        try (var base = new BaseIoc(scenario, folder)) {
            return scenario.linesWith(Player.play(scenario, base));
        }
    }

    @Test
    @Tag("peers")
    void baseFillsInAScenarioThatHasNoAnswers() throws Exception {
        List<String> recorded = Scenario.read("refusals").lines();
        List<String> bare =
                recorded.stream().filter(line -> !Scenario.isAnswer(line)).toList();
        assertThat(recordFromBase(Scenario.parse("refusals", bare))).isEqualTo(recorded);
    }

    @Test
    void correctionsSurviveAndOnlyWhatHasChangedIsRewritten() {
        var scenario = Scenario.parse("s", """
                #> updates
                #= same {value: 1.0}
                #! wrong {value: 2}
                #= wrong {value: 3}
                #= changed {value: 4}
                #= gone {value: 5}
                # A comment.
                #> ca put x 1
                #! x "(failed)"
                """.lines().toList());
        List<List<Reply>> replies = List.of(
                List.of(
                        new Reply("same", Map.of("value", 1, "more", 0)),
                        new Reply("wrong", Map.of("value", 9)),
                        new Reply("changed", Map.of("alarm.message", "\"")),
                        new Reply("added", List.of(Double.NaN))),
                List.of());
        assertThat(scenario.linesWith(replies))
                .containsExactlyElementsOf("""
                #> updates
                #= same {value: 1.0}
                #! wrong {value: 2}
                #= wrong {value: 3}
                #= changed {"alarm.message": "\\""}
                #= added [NaN]
                # A comment.
                #> ca put x 1
                #! x "(failed)"
                """.lines().toList());
        assertThat(scenario.differences(replies))
                .containsExactly(
                        "s.db:1: expected #! wrong {value: 2} but got #= wrong {value: 9}",
                        "s.db:8: expected #! x \"(failed)\" but got no more");
    }
}
