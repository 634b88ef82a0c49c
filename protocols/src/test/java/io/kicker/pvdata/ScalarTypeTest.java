package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.FLOAT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UBYTE;
import static io.kicker.pvdata.ScalarType.ULONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalarTypeTest {
    @ParameterizedTest
    @CsvSource({
        "BYTE, -128, 127",
        "UBYTE, 0, 255",
        "SHORT, -32768, 32767",
        "USHORT, 0, 65535",
        "INT, -2147483648, 2147483647",
        "UINT, 0, 4294967295",
        "LONG, -9223372036854775808, 9223372036854775807",
        "ULONG, 0, 18446744073709551615"
    })
    void anIntegerTakesItsWholeRangeAndNoMore(ScalarType type, BigInteger least, BigInteger most) {
        assertThat(type.convert(least)).hasToString(least.toString());
        assertThat(type.convert(most.toString())).hasToString(most.toString());
        assertThatIllegalArgumentException().isThrownBy(() -> type.convert(least.subtract(BigInteger.ONE)));
        assertThatIllegalArgumentException().isThrownBy(() -> type.convert(most.add(BigInteger.ONE)));
    }

    @ParameterizedTest
    @CsvSource({
        "INT, ' 0x1F ', 31",
        "INT, -0x10, -16",
        "INT, 010, 10",
        "INT, -2.9, -2",
        "INT, 1e3, 1000",
        "UINT, -0.5, 0",
        "LONG, 9007199254740993.0, 9007199254740993",
        "DOUBLE, -inf, -Infinity",
        "DOUBLE, .5, 0.5",
        "DOUBLE, -0, -0.0",
        "FLOAT, nan, NaN",
        "BOOLEAN, TRUE, true",
        "BOOLEAN, 0, false"
    })
    void parsesText(ScalarType type, String text, String expected) {
        assertThat(type.convert(text)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "INT, ''",
        "INT, 1x",
        "INT, nan",
        "LONG, 1e30",
        "FLOAT, 1e39",
        "DOUBLE, 1e999",
        "DOUBLE, 1d",
        "DOUBLE, '1,5'"
    })
    void refusesTextThatIsNoSuchNumber(ScalarType type, String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> type.convert(text));
    }

    @Test
    void aHugeExactNumberIsOutOfRangeRatherThanInfinite() {
        assertThatIllegalArgumentException().isThrownBy(() -> DOUBLE.convert("9".repeat(400)));
        assertThatIllegalArgumentException().isThrownBy(() -> FLOAT.convert(new BigDecimal("1e400")));
    }

    @Test
    void boxingWrapsAsACastDoes() {
        assertThat(UBYTE.box(-1)).isEqualTo(255);
        assertThat(SHORT.box(0x18000)).isEqualTo(-32768);
        assertThat(ULONG.box(-1)).hasToString("18446744073709551615");
    }

    @Property(seed = "2", tries = 300)
    void everyValueSurvivesText(@ForAll ScalarType type, @ForAll long seed) {
        Object value = new RandomData(seed).value(type);
        assertThat(type.convert(STRING.convert(value))).isEqualTo(value);
    }
}
