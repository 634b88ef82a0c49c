package io.kicker.drivers.stream.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds protocols to what StreamDevice itself did with them, and to its manual where it breaks that. */
class RecordedAnswersTest {
    @ParameterizedTest
    @CsvSource({"language.tsv", "printing.tsv", "scanning.tsv", "corrections.tsv"})
    void eachCaseHasItsAnswer(String resource) throws IOException {
        List<String> cases;
        try (InputStream in = getClass().getResourceAsStream(resource)) {
            cases = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("# "))
                    .toList();
        }
        var wrong = new ArrayList<String>();
        for (String line : cases) {
            String[] columns = line.split("\t", -1);
            String answer = Transcript.of(columns[0], columns[1], columns[2], columns[3], columns[4]);
            if (!answer.equals(Transcript.normalized(columns[5]))) {
                wrong.add(line + "\n    but Kicker gives " + answer + "\n");
            }
        }
        assertThat(cases).isNotEmpty();
        assertThat(wrong).isEmpty();
    }
}
