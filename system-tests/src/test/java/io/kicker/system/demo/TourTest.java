package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.system.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Types the {@code kicker} and shell commands of {@code docs/tour.md}, and expects its output, but for the numbers. */
class TourTest {
    private static final Path TOUR = Path.of(Files.exists(Path.of("docs")) ? "." : "..", "docs", "tour.md");

    /** A prompt, a command, and the lines up to the next prompt or the end of the block. */
    private static final Pattern STEP =
            Pattern.compile("(?ms)^(\\$ kicker|epics>) (.*?)\\R(.*?)(?=^\\$ |^epics> |^```)");

    private static final Pattern REDIRECTION = Pattern.compile(" ([<>]) (\\S+)$");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    /** One that stands alone, so not the digits in a PV's name. Times count too. */
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w:])-?\\d[-\\d.:ETZ]*");

    private final Map<String, String> files = new HashMap<>();

    @Test
    void eachCommandPrintsWhatThePageShows() throws IOException {
        List<MatchResult> steps = STEP.matcher(Files.readString(TOUR)).results().toList();
        assertThat(steps).extracting(step -> step.group(1)).contains("$ kicker", "epics>");
        try (var demo = new Demo("--http=0")) {
            for (MatchResult step : steps) {
                String command = step.group(2);
                if (step.group(1).equals("epics>")) {
                    int before = demo.printed().length();
                    demo.type(command);
                    expect(command, step.group(3), () -> demo.printed().substring(before));
                } else {
                    expect(command, step.group(3), () -> kicker(demo, command));
                }
            }
        }
    }

    /** It tries again, since a reader is slower than the ring and its status PVs are to start. */
    private static void expect(String command, String shown, Supplier<String> output) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Demo.PATIENCE)
                .untilAsserted(() -> {
                    List<String> printed = shapeOf(output.get());
                    if (shown.contains("...")) {
                        assertThat(printed).as(command).containsSubsequence(shapeOf(shown));
                    } else {
                        assertThat(printed).as(command).isEqualTo(shapeOf(shown));
                    }
                });
    }

    /** What a terminal would show. */
    private String kicker(Demo demo, String command) {
        var redirection = REDIRECTION.matcher(command);
        String direction = redirection.find() ? redirection.group(1) : "";
        String file = direction.isEmpty() ? "" : redirection.group(2);
        String[] arguments = WORD.matcher(redirection.replaceFirst(""))
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toArray(String[]::new);
        String input = direction.equals("<") ? files.getOrDefault(file, "") : "";
        Run run = Run.kicker(demo.network.environment(), input, arguments);
        if (direction.equals(">")) {
            files.put(file, run.out());
            return run.err();
        }
        return run.out() + run.err();
    }

    private static List<String> shapeOf(String text) {
        return text.lines()
                .map(line -> NUMBER.matcher(line.strip()).replaceAll("#").replaceAll("\\s+", " "))
                .filter(line -> !line.isEmpty() && !line.equals("..."))
                .toList();
    }
}
