package io.kicker.services.gather.shared;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SnapshotReaderTest {
    @Property(seed = "1", tries = 100)
    void valuesSurviveEachForm(
            @ForAll
                    @Chars({'a', '1', ' ', ',', ';', '"', '\'', '\\', '=', '-', '#', '[', '\n', 'é'})
                    @StringLength(max = 6)
                    String text,
            @ForAll long bits)
            throws IOException {
        double number = Double.longBitsToDouble(bits & ~(1L << 62));
        List<SnapshotRow> rows = List.of(
                new SnapshotRow("text", text, Severity.MINOR, "HIGH", Instant.EPOCH, 0.5),
                new SnapshotRow("number", number, Severity.NO_ALARM, "", Instant.EPOCH, 0.25));

        for (String saved : List.of(
                SnapshotWriter.json("g", Map.of(), rows), SnapshotWriter.csv(rows), SnapshotWriter.table(rows))) {
            Map<String, Any> read = SnapshotReader.read(saved).values();
            assertThat(read.get("text").value()).as(saved).isEqualTo(text);
            assertThat(((Number) read.get("number").value()).doubleValue())
                    .as(saved)
                    .isEqualTo(number);
        }
    }

    @Test
    void aValueMayHoldAVeryLongRunOfBlanks() throws IOException {
        String value = "a" + " ".repeat(500_000) + "b";

        assertThat(SnapshotReader.read("name value\npv " + value + "  MINOR  -").values())
                .containsEntry("pv", Any.of(value));
    }
}
