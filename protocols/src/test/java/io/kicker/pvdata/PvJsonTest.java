package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.FLOAT;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.ULONG;
import static io.kicker.pvdata.ScalarType.USHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.limit.Settings;
import io.kicker.text.JsonReader;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PvJsonTest {
    @Property(seed = "1", tries = 400)
    void everyValueAndTypeSurvivesARoundTrip(@ForAll long seed) {
        var data = new RandomData(seed);
        Type type = data.type(3);
        Object value = data.value(type);

        assertThat(PvJson.readType(PvJson.writeType(type))).isEqualTo(type);
        assertThat(PvJson.read(PvJson.writeExact(value), type)).isEqualTo(value);
        assertThat(JsonReader.read(PvJson.writeIndented(value), Settings.ofProcess()))
                .isEqualTo(JsonReader.read(PvJson.write(value), Settings.ofProcess()));
    }

    @Test
    void writesStrictJsonWithEveryDigit() {
        var type = (StructureType) PvJson.readType(
                "{u: 'ulong', l: 'long', f: 'float', d: 'double[]', c: {'@union': {n: 'int'}}, a: 'any', e: 'any'}");
        Structure value = type.create(
                "18446744073709551615",
                Long.MIN_VALUE,
                0.1,
                List.of(Double.NaN, Double.NEGATIVE_INFINITY),
                3,
                new Any(USHORT, 7),
                null);

        assertThat(PvJson.write(value))
                .isEqualTo("{\"u\":18446744073709551615,\"l\":-9223372036854775808,\"f\":0.1,"
                        + "\"d\":[\"NaN\",\"-Infinity\"],\"c\":{\"n\":3},\"a\":7,\"e\":null}");
        assertThat(PvJson.writeExact(value.get("a"))).isEqualTo("{\"@type\":\"ushort\",\"@value\":7}");
    }

    @Test
    void writesTheJavaValuesOfAReport() {
        assertThat(PvJson.write(List.of(Map.of("at", Instant.EPOCH), Severity.MINOR, new int[] {1, 2})))
                .isEqualTo("[{\"at\":\"1970-01-01T00:00:00Z\"},\"MINOR\",[1,2]]");
    }

    @Test
    void aFloatThatRoundsBadlyThroughADoubleSurvives() {
        float awkward = 7.038531e-26f;
        assertThat(PvJson.read(PvJson.write(awkward), FLOAT)).isEqualTo(awkward);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1                           | 'int'
            3000000000                  | 'long'
            18446744073709551615        | 'ulong'
            18446744073709551616        | 'double'
            'NaN'                       | 'double'
            [1, 2.5, NaN, '-Infinity']  | 'double[]'
            [-1, 18446744073709551615]  | 'any[]'
            ['NaN', 'Ann']              | 'string[]'
            [1, 'a', null]              | 'any[]'
            [[1], [2]]                  | 'any[]'
            [{x: 1}, {x: 2},]           | [{x: 'int'}]
            {b: true, n: {'@type': 'ubyte', '@value': 1}} // note | {b: 'boolean', n: 'ubyte'}
            """)
    void infersTheTypeThatHoldsAValue(String json, String type) {
        assertThat(PvJson.read(json).type()).isEqualTo(PvJson.readType(type));
    }

    @Test
    void anUpdateKeepsWhatItDoesNotName() {
        Structure before = NormativeTypes.scalar(ULONG).defaultValue().with("alarm.message", "kept");
        Structure after =
                PvJson.update(before, "{value: 9007199254740993, alarm: {severity: 2}, 'display.units': 'A'}");

        assertThat(after.get("value")).isEqualTo(new BigInteger("9007199254740993"));
        assertThat(ChangeSet.between(before, after).paths(before.type()))
                .containsExactly("value", "alarm.severity", "display.units");
    }

    @Test
    void normativeTypesHaveShortNames() {
        assertThat(PvJson.readType("'NTScalarArray<int>'")).isEqualTo(NormativeTypes.scalarArray(INT));
        assertThat(PvJson.readType("'time_t[]'")).isEqualTo(TimeStamps.TYPE.array());
        assertThat(PvJson.readType("{'@table': {x: 'double'}}"))
                .isEqualTo(NormativeTypes.table(List.of(new Field("x", DOUBLE.array()))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {a: {b: 'ubyte[]'}} | {a: {b: [1, 256]}} | a: b: element 1: 256 is out of range for ubyte
            {a: 'int'}          | {c: 1}             | no field "c" among [a]
            {a: 'int'}          | {a: 1, a: 2}       | Duplicate field 'a'
            {a: 'int'}          | {a: 1              | line 1, column 6
            'int'               | 1 2                | more follows the value
            'int'               | ` `                | there is no value
            'int'               | null               | null is not
            'double'            | 1e999              | out of range
            {'@union': {n: 'int'}} | {m: 1}          | no member "m"
            {a: 'dubble'}       | 1                  | a: no type is named "dubble"
            [['int']]           | 1                  | no arrays of arrays
            {'@onion': {}}      | 1                  | out of place
            """)
    void aFaultNamesItsPlace(String type, String json, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PvJson.read(json, PvJson.readType(type)))
                .withMessageContaining(message);
    }

    @Test
    void nestingIsLimitedAndCheapUpToTheLimit() {
        assertThat(PvJson.read("[{a:".repeat(99) + "1" + "}]".repeat(99)).type())
                .isInstanceOf(ArrayType.class);
        assertThat(Any.of(JsonReader.read("[".repeat(150) + "]".repeat(150), Settings.ofProcess()))
                        .type())
                .isEqualTo(AnyType.ANY.array());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PvJson.read("[".repeat(100_000)))
                .withMessageContaining("nested more than 200 deep");
    }

    @Test
    void aWideStructureIsFilledByPaths() {
        var inner = StructureType.builder("");
        var json = new StringJoiner(",", "{", ", s: {f0: 7}}");
        for (int i = 0; i < 30_000; i++) {
            inner.add("f" + i, ScalarType.INT);
            json.add("'s.f" + i + "': " + i);
        }
        Structure blank =
                StructureType.builder("").add("s", inner.build()).build().defaultValue();

        Structure filled = PvJson.update(blank, json.toString());

        assertThat(List.of(filled.getInt("s.f0"), filled.getInt("s.f29999"), blank.getInt("s.f29999")))
                .containsExactly(7, 29_999, 0);
    }

    @Test
    void aJavaRecordIsAnObjectWithoutItsEmptyOptionals() {
        record Report(String name, Optional<String> error, Optional<Integer> count, List<Severity> severities) {}
        assertThat(PvJson.write(new Report("a", Optional.empty(), Optional.of(2), List.of(Severity.MINOR))))
                .isEqualTo("{\"name\":\"a\",\"count\":2,\"severities\":[\"MINOR\"]}");
    }
}
