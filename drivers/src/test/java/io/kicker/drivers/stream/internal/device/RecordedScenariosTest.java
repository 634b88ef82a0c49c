package io.kicker.drivers.stream.internal.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The bytes, values and alarms are those of the real module. */
class RecordedScenariosTest {
    static Stream<Named<String>> scenarios() throws IOException {
        try (InputStream in = Objects.requireNonNull(Scenario.class.getResourceAsStream("scenarios.txt"))) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n== "))
                    .skip(1)
                    .map(text -> text.split("\n", 2))
                    .map(parts -> Named.of(parts[0], parts[1]));
        }
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void goesAsInStreamDevice(String lines, @TempDir Path directory) throws IOException {
        try (var scenario = new Scenario(directory)) {
            // StreamDevice does not wait for late replies.
            scenario.play("script asynSetOption L0 0 lateReplyTimeout 0");
            scenario.play(lines);
        }
    }
}
