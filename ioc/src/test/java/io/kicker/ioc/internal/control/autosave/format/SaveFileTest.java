package io.kicker.ioc.internal.control.autosave.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SaveFileTest {
    private static final String HEADER = "# autosave R5.3\tAutomatically generated - DO NOT MODIFY - 300101-000000\n";

    private static SaveFile read(String text) throws IOException {
        return SaveFile.read(LineReader.of(text, Settings.ofProcess()), "");
    }

    private static SavedValue value(String text, String name) throws IOException {
        return Objects.requireNonNull(read(text).values().get(name));
    }

    private static String write(Map<String, SavedValue> values) {
        return new String(
                SaveFile.write(values, List.of("lost"), "300101-000000", Settings.ofProcess()), StandardCharsets.UTF_8);
    }

    @Test
    void readsWhatTheModuleWrites() throws IOException {
        String file = HEADER + """
                ! 1 channel(s) not connected - or not all gets were successful
                #gone Search Issued
                a.DESC  two  blanks\\tand \\"quotes\\"
                a.EGU \\302\\260C, \\xc2\\xb5m, \\\\302
                a.INP
                wave @array@ { "1" "a \\"}\\" b"
                "3" }"
                <END>
                """;
        file = file.replace("\n", "\r\n");
        assertThat(read(file).incomplete()).isTrue();
        assertThat(read(file).values()).containsOnlyKeys("a.DESC", "a.EGU", "a.INP", "wave");
        assertThat(value(file, "a.DESC").text()).isEqualTo(" two  blanks\tand \"quotes\"");
        assertThat(value(file, "a.EGU").text()).isEqualTo("°C, µm, \\302");
        assertThat(value(file, "a.INP").text()).isEmpty();
        assertThat(value(file, "wave").elements(9)).containsExactly("1", "a \"}\" b", "3");
        assertThat(value(file, "wave").elements(1)).containsExactly("1");
    }

    @Test
    void aFileThatIsCutAnywhereIsNotTrusted() throws IOException {
        String whole = write(
                Map.of("a", SavedValue.ofText("1.25"), "w", SavedValue.ofArray(3, i -> "7", Settings.ofProcess())));
        for (int length = 0; length < whole.length() - 1; length++) {
            String cut = whole.substring(0, length);
            assertThatIOException().as(cut).isThrownBy(() -> read(cut));
        }
        assertThat(read(whole).values()).hasSize(2);
    }

    @Test
    void namesTheDamage() {
        assertThatIOException().isThrownBy(() -> read("")).withMessage("it is empty");
        assertThatIOException().isThrownBy(() -> read(HEADER + "a 1\nEND>\n")).withMessage("it does not end in <END>");
        assertThatIOException().isThrownBy(() -> read("<END>\na 1\n")).withMessage("line 2 comes after <END>");
        assertThatIOException()
                .isThrownBy(() -> read("w @array@ { \"1\"\nb 2\n<END>\n"))
                .withMessage("the array in line 1 does not end");
    }

    @Test
    void aTypedFileNeedsNoEndAndMayHaveMacros() throws IOException {
        assertThat(SaveFile.read(LineReader.of("$(P)a $(V)\nb $(OTHER)", Settings.ofProcess()), "P=Q1:,V=3")
                        .values())
                .isEqualTo(Map.of("Q1:a", new SavedValue("3"), "b", new SavedValue("$(OTHER)")));
    }

    @Test
    void anyTextComesBackAsItWas() throws IOException {
        List<String> pieces = List.of(
                " ", "\n", "\r", "\t", "\"", "\\", "{", "}", "@array@", "<END>", "#", "x", "1", "302", "é", "\u0085",
                "😀");
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            List<String> texts = Stream.generate(() -> random.ints(random.nextInt(5), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining()))
                    .limit(3)
                    .toList();
            var values = new LinkedHashMap<String, SavedValue>();
            values.put("text", SavedValue.ofText(texts.get(0)));
            values.put("array", SavedValue.ofArray(3, texts::get, Settings.ofProcess()));
            String file = write(values);
            assertThat(value(file, "text").isArray()).isFalse();
            assertThat(value(file, "text").text()).isEqualTo(texts.get(0));
            assertThat(value(file, "array").elements(9)).isEqualTo(texts);
        }
    }

    @Test
    void anArrayMayBeLongerThanAnyLine() throws IOException {
        String file = write(Map.of("w", SavedValue.ofArray(60_000, i -> "0.12345678901234567", Settings.ofProcess())));
        assertThat(file.lines().mapToInt(String::length).max().orElseThrow()).isLessThan(1_100_000);
        assertThat(value(file, "w").elements(Integer.MAX_VALUE)).hasSize(60_000);
    }
}
