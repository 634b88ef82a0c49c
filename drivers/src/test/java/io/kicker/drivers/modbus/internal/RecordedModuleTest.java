package io.kicker.drivers.modbus.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Replays what asyn (66bafcde) and modbus (4e39e7a) did in these scenarios, and expects the same bytes, values and alarms.
 *
 * <pre>
 * link KIND                      the far end
 * | LINE                         a line of the script
 * + TYPE NAME DTYP LINK F=V...   a record, with more fields or info tags
 * &gt; HEX, &lt; HEX                   bytes from the IOC, and to it
 * put PV VALUE...
 * get PV VALUE [STAT SEVR]
 * module LINE                    what the modules did where Kicker differs on purpose; a comment says why
 * </pre>
 *
 * <p>After a request that only the module sent, the transaction numbers are Kicker's.
 */
class RecordedModuleTest {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^ \"'])+");
    private static final Pattern OUTPUT = Pattern.compile("a?ao|bo|mbbo.*|lso|printf|.*out");
    private static final double TIMEOUT = 0.2;

    private final StringBuilder script = new StringBuilder();
    private final StringBuilder database = new StringBuilder();
    private CompletableFuture<?> lastPut = CompletableFuture.completedFuture(null);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "types-in",
                "types-out",
                "records",
                "interrupts",
                "strings",
                "absolute",
                "plain",
                "functions-tcp",
                "functions-rtu",
                "functions-ascii",
                "functions-udp",
                "faults-tcp",
                "faults-rtu",
                "faults-ascii",
                "faults-udp"
            })
    void kickerDoesWhatTheModulesDid(String scenario, @TempDir Path directory) throws IOException {
        List<String> lines;
        try (var text = Objects.requireNonNull(getClass().getResourceAsStream(scenario + ".txt"))) {
            lines = new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
        try (var rig = new PlcRig(directory, lines.contains("link udp"))) {
            long requestBytes = 0;
            for (int i = 0; i < lines.size(); i++) {
                String line = lines.get(i);
                try {
                    if (line.startsWith(">") && lines.get(i - 1).startsWith(">")) {
                        rig.advance(TIMEOUT);
                    }
                    play(rig, line);
                } catch (IOException | RuntimeException | AssertionError e) {
                    throw new AssertionError(scenario + ".txt:" + (i + 1) + ": " + line + ": " + e.getMessage(), e);
                }
                requestBytes += line.startsWith(">") ? line.length() / 2 - 1 : 0;
            }
            assertThat(rig.bytesFromIoc()).as("all that was sent").isEqualTo(requestBytes);
        }
    }

    private void play(PlcRig rig, String line) throws IOException {
        List<String> words = WORD.matcher(line)
                .results()
                .map(word -> word.group().replaceAll("[\"']", ""))
                .toList();
        switch (words.get(0)) {
            case "#", "link", "module" -> {}
            case "|" -> script.append(line.substring(2)).append('\n');
            case "+" -> addRecord(words);
            case "start" -> rig.start(script.toString(), database.toString());
            case ">" -> rig.expect(words.get(1));
            case "<" -> rig.send(words.get(1));
            case "put" -> {
                PlcRig.until(() -> assertThat(lastPut).isDone());
                lastPut = rig.put(words.get(1), valueFor(rig.get(words.get(1)), words.subList(2, words.size())));
            }
            case "get" ->
                PlcRig.until(() -> {
                    if (words.contains("TIMEOUT")) {
                        rig.advance(TIMEOUT);
                    }
                    assertThat(lastPut).isDone();
                    compare(rig.get(words.get(1)), words);
                });
            default -> throw new IllegalArgumentException("no such step");
        }
    }

    private void addRecord(List<String> words) {
        database.append("record(%s, %s) {".formatted(words.get(1), words.get(2)));
        if (!words.get(3).equals("-")) {
            String link = OUTPUT.matcher(words.get(1)).matches() ? "OUT" : "INP";
            database.append("field(DTYP, %s) field(%s, \"@%s\")".formatted(words.get(3), link, words.get(4)));
        }
        for (String word : words.subList(5, words.size())) {
            database.append(word.startsWith("asyn:") ? " info(" : " field(")
                    .append(word.replaceFirst("=", ", \""))
                    .append("\")");
        }
        database.append("}\n");
    }

    private static Object valueFor(Sample present, List<String> words) {
        if (present.isArray()) {
            return Array.of(ScalarType.DOUBLE, words);
        }
        return present.type() == ScalarType.STRING
                ? words.get(0)
                : present.type().convert(words.get(0));
    }

    private static void compare(Sample got, List<String> words) {
        String value = words.get(2);
        if (got.isArray()) {
            assertThat(got.getArray())
                    .isEqualTo(Array.of(got.type(), value.isEmpty() ? List.of() : List.of(value.split(" ", -1))));
        } else if (got.type().isFloating()) {
            assertThat(got.getDouble()).isCloseTo(Double.parseDouble(value), withinPercentage(1e-10));
        } else {
            assertThat(got.value().toString()).isEqualTo(value);
        }
        if (!words.get(1).contains(".")) {
            Alarm alarm = got.alarm();
            assertThat(alarm.condition() + " " + alarm.severity())
                    .as(alarm.message())
                    .isEqualTo(words.size() > 3 ? words.get(3) + " " + words.get(4) : "NO_ALARM NO_ALARM");
        }
    }
}
