package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.limit.Settings;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PvRecordFileTest {
    @TempDir
    Path folder;

    private List<PvRecord> load(String json) throws IOException {
        var records = new ArrayList<PvRecord>();
        new PvRecordFile(Files.writeString(folder.resolve("r.json"), json), Settings.ofProcess())
                .load(Macros.parse("P=Q1:"), records::add, fault -> {
                    throw fault;
                });
        return records;
    }

    @Test
    void recordsTakeTheirDeclaredOrTheirInferredTypes() throws IOException {
        List<PvRecord> records = load("""
                \uFEFF{"version": 1, "records": [\r
                  {"name": "$(P)count", "type": "NTScalar<uint>", "initial": {"value": 4000000000}},\r
                  {"name": "$(P)place", "initial": {"x": 1.5, "label": "here"}}\r
                ]}""");
        assertThat(records).extracting(PvRecord::name).containsExactly("Q1:count", "Q1:place");
        assertThat(records.get(0).value().get("value")).isEqualTo(4_000_000_000L);
        assertThat(records.get(1).value().type().find("x")).isEqualTo(ScalarType.DOUBLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: 'a', type: 'double'}                                 | r.json:2:3: a: a record needs a "type"
            {name: 'a', type: 'NTScalar<ubyte>', initial: {value: 256}} | out of range
            {name: 'a', tipe: 'NTEnum'}                                 | r.json:2:3: a: "tipe" is not one of
            {name: "$(NONE)"}                                           | r.json:2:11:
            {name 'a'}                                                  | r.json:2:9:
            """)
    void aFaultNamesItsPlaceAndCause(String record, String message) {
        assertThatThrownBy(() -> load("{version: 1, records: [\n  " + record + "]}"))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aNewerFormatIsRefused() {
        assertThatThrownBy(() -> load("{version: 2, things: []}"))
                .hasMessageContaining("version 1 of the format, not 2");
    }
}
