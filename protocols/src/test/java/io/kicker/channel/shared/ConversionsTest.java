package io.kicker.channel.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
    @ParameterizedTest
    @CsvSource({
        "2.5, 0, 3",
        "-0.4, 0, -0",
        "123456789, 0, 123456789",
        "0.99951, 3, 1.000",
        "10000001, 6, 10000001.000",
        "-2.5e17, 3, -2.500e+17",
        "1e-7, 3, 0.000",
        "NaN, 3, nan",
        "-Infinity, 3, '      -inf'",
        "0.1234567891234, 8, 0.12345679",
        "0.1234567891234, 9, ' 1.234567891e-01'",
        "0.1234567891234, 20, ' 1.23456789123399996e-01'",
        "0, 9, ' 0.000000000e+00'",
        "1e20, 6, ' 1.000000e+20'",
        "1.5, -1, ' 1.50000000000000000e+00'"
    })
    void numbersAreWrittenAsBaseWritesThem(double value, int precision, String text) {
        assertThat(Conversions.format(value, precision)).isEqualTo(text);
    }

    @Test
    void floatsTakeAnExponentSoonerThanDoubles() {
        Array floats = Array.wrap(ScalarType.FLOAT, new float[] {0.125f, 1.005f, -7, (float) 3e10});
        assertThat(Conversions.convert(floats, ScalarType.STRING, 2).toStrings())
                .containsExactly("0.13", "1.00", "-7.00", "3.00e+10");
    }

    @ParameterizedTest
    @CsvSource({"1.5e3, 1500", "'  -.25  ', -0.25", "0x1F, 31", "12 volts, 12", "1.5d, 1.5", "'', 0", "-Inf, -Infinity"
    })
    void textGivesTheNumberThatItStartsWith(String text, double value) {
        assertThat(Conversions.parseDouble(text)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "-5 apples, INT, -5",
        "3.9, INT, 3",
        "1e3, INT, 1",
        "1e3, UINT, 1000",
        "-1, USHORT, 65535",
        "0x10, INT, 16",
        "010, SHORT, 8",
        "9007199254740993, LONG, 9007199254740993"
    })
    void textGivesTheIntegerThatItStartsWith(String text, ScalarType type, long value) {
        assertThat(Conversions.parseInteger(text, type)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "volts, DOUBLE, is not a number",
        "' ', INT, is not a number",
        "1e999, DOUBLE, out of range",
        "1e39, FLOAT, out of range",
        "2147483648, INT, out of range",
        "256, UBYTE, out of range"
    })
    void textThatDoesNotFitIsRefused(String text, ScalarType type, String cause) {
        assertThatThrownBy(() -> Conversions.toScalar(new Sample().setString(text), type, 0))
                .isInstanceOf(ChannelException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "-1.9, UBYTE, 255",
        "70000.5, SHORT, 4464",
        "3e9, INT, -2147483648",
        "NaN, INT, -2147483648",
        "4e9, UINT, 4000000000",
        "1e19, ULONG, -8446744073709551616"
    })
    void numbersNarrowAsInC(double value, ScalarType type, long narrowed) {
        assertThat(Conversions.toInteger(value, type)).isEqualTo(narrowed);
    }

    @Test
    void aFloatNeitherOverflowsNorVanishes() {
        assertThat(Conversions.toFloat(-1e300)).isEqualTo(-Float.MAX_VALUE);
        assertThat(Conversions.toFloat(1e-300)).isEqualTo(Float.MIN_NORMAL);
    }

    @Test
    void aChoiceIsGivenByLabelBeforeNumber() {
        List<String> choices = List.of("1", "Off", "On");
        assertThat(Conversions.toIndex("1", choices)).isZero();
        assertThat(Conversions.toIndex("2", choices)).isEqualTo(2);
        assertThatThrownBy(() -> Conversions.toIndex("3", choices)).hasMessageContaining("[1, Off, On]");
    }

    @Test
    void scalarsAndArraysStandForEachOther() {
        var array = new Sample().setArray(Array.ofDoubles(255, 256, -1));
        assertThat(Conversions.toText(array, Metadata.NO_PRECISION)).isEqualTo("255.000000");
        assertThat(Conversions.toArray(array, ScalarType.UBYTE, 2, 0).toList()).containsExactly(255, 0);
        assertThat(Conversions.toArray(new Sample().setString("7"), ScalarType.DOUBLE, 5, 0))
                .isEqualTo(Array.ofDoubles(7));
        assertThatThrownBy(() -> Conversions.toDouble(new Sample().setArray(Array.ofDoubles())))
                .isInstanceOf(ChannelException.class);
    }
}
