package io.kicker.system.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The campaign: each target under Jazzer, one after another. {@code docs/robustness.md} gives its settings. */
@Tag("long")
class FuzzTest {
    /** Keeps each target's corpus, findings and log from one campaign to the next. */
    static final Path DIRECTORY = Path.of(System.getProperty("fuzz.directory", "target/fuzz"));

    private static final Duration LEAST = Duration.ofSeconds(Long.getLong("fuzz.seconds", 180));
    private static final Duration MOST = Duration.ofSeconds(Long.getLong("fuzz.mostSeconds", 4 * LEAST.toSeconds()));

    static List<String> targets() {
        String chosen = System.getProperty("fuzz.targets", "");
        return chosen.isEmpty() ? Targets.names() : List.of(chosen.split(","));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void findsNoFault(String target) throws IOException, InterruptedException {
        var run = new JazzerRun(target, DIRECTORY.resolve(target));
        JazzerRun.Figures figures = run.fuzz(LEAST, MOST);
        List<Path> findings = run.findings().inputs();
        System.out.printf(
                "%s: %d s of CPU, %,d executions, %,d edges, %d findings%n",
                target, figures.cpu().toSeconds(), figures.executions(), figures.edges(), findings.size());

        assertThat(findings).as("findings").isEmpty();
        assertThat(figures.endedEarly()).as("it ended early; see %s", run.log()).isFalse();
    }
}
