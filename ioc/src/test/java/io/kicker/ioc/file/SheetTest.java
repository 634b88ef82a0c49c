package io.kicker.ioc.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    private static List<String> values(String text) {
        return Sheet.read(text.translateEscapes(), List.of("name", "value"), List.of("value")).orElseThrow().stream()
                .map(row -> row.text("value"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,value\\na,1.234               | 1.234
            name;value\\na;1,234               | 1.234
            name,value\\na,"1,234"\\nb,"2,5"   | 1.234
            Title\\nValue\\tName\\n0,125\\ta   | 0.125
            """)
    void aDecimalMarkIsReadWhereTheTableShowsWhichItIs(String text, String first) {
        assertThat(values(text)).first().isEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"name,value\na,\"1,234\"", "name;value\na;1,234\nb;2.5", "name;value\na;1.234\nb;2,5"})
    void aNumberThatMayBeThousandsIsRefused(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> values(text))
                .withMessageContainingAll("line 2", "ambiguous");
    }

    @Test
    void aCellMayHoldAWholeWaveform() {
        String waveform = "[" + "1,".repeat(600_000) + "1]";
        assertThat(values("name,value\na,\"" + waveform + "\"")).containsExactly(waveform);
    }
}
