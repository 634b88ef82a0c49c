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
        assertThat(Settings.of(Map.of(VARIABLE, text)).getLong(limit)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5", "many", "999999999999999999G", "99999999999999999999"})
    void aBadValueIsRefusedBeforeTheLimitIsUsed(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of(VARIABLE, text)))
                .withMessageContainingAll(VARIABLE, text);
    }

    @Test
    void aValueAboveTheCeilingIsRefusedWithTheRange() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Settings.of(Map.of(VARIABLE, "5G")).get(limit))
                .withMessageContainingAll(VARIABLE, "5G", "4,294,967,296");
    }

    @Test
    void anAmountOverItIsRefusedWithItsVariable() {
        Settings settings = Settings.of(Map.of());
        settings.check(limit, 2048, "it has more than", "bytes");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings.check(limit, 2049, "it has more than", "bytes"))
                .withMessage("it has more than 2,048 bytes (" + VARIABLE + ")");
    }
}
