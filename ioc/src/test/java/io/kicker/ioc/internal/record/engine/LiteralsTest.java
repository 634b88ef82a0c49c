package io.kicker.ioc.internal.record.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiteralsTest {
    @Property(seed = "7", tries = 2000)
    void aDecimalIsRoundedAsTheJdkRoundsIt(@ForAll long digits, @ForAll @IntRange(max = 18) int places) {
        String text = BigDecimal.valueOf(digits, places).toPlainString();

        assertThat(Literals.real(text)).isEqualTo(Double.parseDouble(text));
    }

    @ParameterizedTest
    @CsvSource({"0,0", "-0,0", "17,17", "-17,-17", "017,15", "-017,-15", "0x1f,31", "9007199254740993,9007199254740993"
    })
    void anIntegerIsReadAsCReadsIt(String text, long value) {
        assertThat(Literals.integer(text)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", ".", "-.", "1.2.3", "--1", "1-"})
    void signsAndPointsAloneMakeNoNumber(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Literals.real(text));
        assertThatIllegalArgumentException().isThrownBy(() -> Literals.integer(text));
    }
}
