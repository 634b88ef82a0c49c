package io.kicker.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitTest {
    private static final String VARIABLE = "EPICS_KICKER_MAX_TEST_BYTES";

    private final Limit limit = Limit.of(VARIABLE, 2048, 1L << 32);

    @ParameterizedTest
    @CsvSource({"'', 2048", "' ', 2048", "' 7 ', 7", "3k, 3072", "16 MiB, 16777216", "4G, 4294967296"})
    void aVariableChangesItUnlessItIsEmpty(String text, long expected) {
        assertThat(limit.in(Map.of(VARIABLE, text)).longValue()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5", "many", "5G", "999999999999999999G", "99999999999999999999"})
    void aBadValueIsNamedInTheError(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(limit.in(Map.of(VARIABLE, text))::value)
                .withMessageContainingAll(VARIABLE, text, "4,294,967,296");
    }

    @Test
    void aStartFindsTheBadValueOfALimitThatIsNotInUseYet() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Limit.checkAll(Map.of(VARIABLE, "many", "PATH", "/bin")))
                .withMessageContaining(VARIABLE);
    }

    @Test
    void itDescribesItselfWithItsVariable() {
        assertThat(limit).hasToString("2,048 (" + VARIABLE + ")");
        assertThat(limit.describe("bytes")).isEqualTo("2,048 bytes (" + VARIABLE + ")");
        assertThat(limit.describeDefault()).isEqualTo("2 KiB");
    }
}
