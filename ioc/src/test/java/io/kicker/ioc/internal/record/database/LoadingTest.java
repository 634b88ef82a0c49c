package io.kicker.ioc.internal.record.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.service.RecordInfo;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadingTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record(calcuot, x)                            | no record type "calcuot" (did you mean calcout?)
            record(ai, x) { field(HIHH, 1) }              | ai has no field HIHH (did you mean HIHI?)
            record(ai, x) { field(HIGH, "1 V") }          | x.HIGH: "1 V" is not a number
            record(ai, x) { field(PREC, 1.5) }            | x.PREC: "1.5" is not an integer
            record(ai, x) { field(PREC, 08) }             | x.PREC: "08" is not an integer
            record(ai, x) { field(HSV, Minor) }           | "Minor" is not one of [NO_ALARM, MINOR, MAJOR, INVALID]
            record(ai, x) { field(ASG, 0123456789abcdef0123456789abc) } | has 29 characters, and the field holds 28
            record(ai, x) { field(NAME, y) }              | cannot be set
            record(ai, x) { field(DTYP, asynInt32) }      | no device support "asynInt32" for ai; add the plug-in
            record(ao, x) { field(DTYP, getenv) }         | no device support "getenv" for ao
            record(ai, x) { field(SCAN, "3 second") }     | declare it in menuScan, or run with --simulate
            record(ai, x) { field(INP, [[1]]) }           | a constant link holds only numbers and strings
            record(calc, x) { field(CALC, "A+") }         | x.CALC:
            record(sub, x) { field(SNAM, absent) }        | there is no routine "absent"
            record(waveform, x) { field(VAL, 1) }         | an array cannot be set in a file
            record(waveform, x) { field(NELM, -1) }       | is more than the limit of 268435456
            record(ao, known)                             | known is already a record of type ai
            record("*", x)                                | there is no record x to add to
            alias(x, y)                                   | there is no record x to give the alias y
            record(ai, x) { alias(known) }                | the alias known is already a name of known
            """)
    void aFaultIsReportedWithItsPlaceAndCause(String statement, String cause) {
        assertThatThrownBy(() -> rig.load("record(ai, known)\n" + statement))
                .isInstanceOf(LoadException.class)
                .hasMessageStartingWith("test.db:2:")
                .hasMessageContaining(cause);
    }

    @Test
    void recordsAreListedWithWhatADirectoryNeeds() {
        rig.start("""
                record(ai, a) { field(DESC, first) alias(other) info(area, linac) info(owner, rf) }
                record(ao, gone) { alias(too) }
                record("#", gone)
                """);

        assertThat(rig.database.records())
                .containsExactly(
                        new RecordInfo("a", "ai", "first", List.of("other"), Map.of("area", "linac", "owner", "rf")));
        assertThat(rig.database.names()).containsExactly("a", "other");
    }

    @Test
    void nothingIsServedBeforeTheStartAndNothingLoadedAfterIt() {
        assertThat(rig.load("record(ai, a)").database.has("a")).isFalse();
        rig.database.start();

        assertThat(rig.database.has("a")).isTrue();
        assertThatThrownBy(() -> rig.load("record(ai, b)")).hasMessageContaining("cannot be loaded after iocInit");
    }

    @Test
    void textIsCutBetweenCharactersAndNotWithinOne() {
        rig.start("record(ai, a)");

        rig.put("a.EGU", "µµµµµµµµµµ").join();

        assertThat(rig.get("a.EGU").getString()).isEqualTo("µµµµµµµ");
    }
}
