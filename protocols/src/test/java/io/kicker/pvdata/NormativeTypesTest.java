package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.USHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NormativeTypesTest {
    @Test
    void onlyNumbersHaveLimits() {
        assertThat(NormativeTypes.scalarArray(SHORT).find("display.limitLow")).isEqualTo(SHORT);
        assertThat(NormativeTypes.scalar(STRING).find("control")).isNull();
        assertThat(NormativeTypes.is(NormativeTypes.scalarArray(SHORT), "NTScalar"))
                .isFalse();
        assertThat(NormativeTypes.is(NormativeTypes.scalar(SHORT), "NTScalar")).isTrue();
    }

    @Test
    void aTableIsLabelledAndRectangular() {
        Structure table = NormativeTypes.tableOf(Map.of("x", Array.ofDoubles(1, 2)));

        assertThat(table.getArray("labels").toStrings()).containsExactly("x");
        assertThat(table.getArray("value.x").toDoubles()).containsExactly(1, 2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NormativeTypes.tableOf(Map.of("x", Array.ofDoubles(1), "y", Array.ofDoubles())));
    }

    @Test
    void anImagePicksItsMemberByThePixels() {
        Structure image = NormativeTypes.ndArray().defaultValue().with("value", Array.wrap(USHORT, new short[4]));
        assertThat(((Union) image.get("value")).member()).isEqualTo("ushortValue");
    }

    @Test
    void aUriCarriesItsQuery() {
        assertThat(NormativeTypes.uriOf("sum", Map.of("a", "2")).getInt("query.a"))
                .isEqualTo(2);
    }

    @Test
    void everyAlarmSurvivesItsStructure() {
        for (Condition condition : Condition.values()) {
            Alarm alarm = Alarm.of(condition == Condition.NO_ALARM ? Severity.NO_ALARM : Severity.MAJOR, condition);
            assertThat(Alarm.from(alarm.toStructure())).isEqualTo(alarm);
        }
        assertThat(Alarm.from(Alarm.TYPE.create(9, 0, "odd")).severity()).isEqualTo(Severity.INVALID);
    }

    @Test
    void aStampSurvivesItsStructureAndNeverOverflows() {
        Instant time = Instant.parse("2024-02-29T12:00:00.000000001Z");
        Instant latest = TimeStamps.from(TimeStamps.TYPE.create(Long.MAX_VALUE, Integer.MAX_VALUE, 0));

        assertThat(TimeStamps.from(TimeStamps.toStructure(time))).isEqualTo(time);
        assertThat(TimeStamps.toNanos(latest)).isPositive();
    }

    @Test
    void metadataIsReadAsFarAsItIsThere() {
        Structure value =
                NormativeTypes.scalar(DOUBLE).defaultValue().with(Map.of("display.units", "A", "control.limitHigh", 5));
        Structure menu = NormativeTypes.enumeration().defaultValue().with("value.choices", List.of("Off", "On"));

        assertThat(Metadata.from(value).units()).isEqualTo("A");
        assertThat(Metadata.from(value).control()).isEqualTo(new Metadata.Range(0, 5));
        assertThat(Metadata.from(menu).choices()).containsExactly("Off", "On");
        assertThat(Metadata.from(Structure.of(Map.of()))).isEqualTo(Metadata.NONE);
    }
}
