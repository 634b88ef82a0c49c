package io.kicker.ioc.internal.loading.dbfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbSyntaxTest {
    private final List<Fault> faults = new ArrayList<>();

    private List<String> load(String text) {
        return load(text, Faults.stoppingAtFirst(faults::add));
    }

    private static List<String> load(String text, Faults policy) {
        var transcript = new Transcript();
        new DbLoader(transcript, new Environment(Map.of()), policy)
                .loadText("t.db", text, Macros.parse("P=long:,OFF=#"));
        return transcript.lines;
    }

    @Test
    void readsEveryStatement() {
        assertThat(load("""
                record(ai, a:b[1]<2>;) # no body
                grecord("bo", "$(P)x{Dev:1}") { alias(y) info(k, v)
                  field(
                     VAL ,
                     1 ) }
                $(OFF)record(ai, "commented out")
                record("*", y) {}
                record(ai, gone) record("#", gone) { field(VAL, 2) }
                alias("y", "z")
                breaktable(t) { 0 0, 0x10, 1.5e1 }
                menu(menuScan) { choice(a, "Passive") choice(b, "2 Hz") }
                recordtype(x) { %#include "a(.h
                   field(A, DBF_LONG) { prompt("}") } }
                device(ai, CONSTANT, d, "Soft") driver(d) registrar(r) function(f) variable(v, int) link(l, m)
                """))
                .containsExactly(
                        "ai a:b[1]<2>;",
                        "bo long:x{Dev:1}",
                        "long:x{Dev:1} aka y",
                        "info k=v",
                        "VAL=1",
                        "* y",
                        "y aka z",
                        "t[0.0, 16.0][0.0, 15.0]",
                        "menuScan[Passive, 2 Hz]");
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "a # b"                          | a # b
            'say "hi"'                       | say "hi"
            "\\"\\x41\\\\\\q"                | "A\\q
            "\\xb0C, \\xc2"                  | °C, Â
            "\\xc2\\xb0"                     | °
            "cut\\0off"                      | cut
            -1.5e+3                          | -1.5e+3
            [1, -0x1F, .5, 007, NaN, null, ] | [1,-0x1F,.5,"007",NaN,null,]
            { pva: { pv: a.B, 'x': "\\n", }, +id: true } | {pva:{pv:"a.B",'x':"\\n"},"+id":true}
            """)
    void givesAValueAsBaseStoresIt(String written, String value) {
        assertThat(load("record(ai, a) { field(F, " + written + ") }")).containsExactly("ai a", "F=" + value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            record(ai "a")                      | 1:11: expected ',', but found '"a")'
            recrod(ai, a)                       | 1:1: expected record, alias, include or another statement, but found 'recrod'
            record(ai, "a)                      | 1:12: the closing quote is missing
            record(ai, “a”)                     | 1:12: expected a word or a string in double quotes, but found the character U+201C
            record(ai, "a.b")                   | 1:1: a name cannot hold '.'
            record(bad, a)                      | 1:1: no such type
            record(ai, "é$(P)") { field(BAD, 1) } | 1:23: no such field
            record(ai, "a$(Q)")                 | 1:14: macro Q is undefined
            record(ai, a) { field(A, ) }        | 1:26: expected a value
            record(ai, a) { field(A, "\\101") } | 1:17: \\1 begins no valid escape
            record(ai, a) { field(A, [1 2]) }   | 1:29: expected ',' or ']'
            record(ai, a) {                     | 1: expected field, info, alias or '}', but found the end of the file
            breaktable(t) { 0 0 1 }             | 1:1: breakpoint table t needs two or more pairs
            breaktable(t) { 0 0 1 1 2 0 }       | 1:1: breakpoint table t changes direction before point 3
            breaktable(t) { 0 x }               | 1:19: expected a number
            """)
    void aFaultHasItsPlaceAndCause(String text, String message) {
        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> load(text))
                .withMessageStartingWith("t.db:" + message);
    }

    @Test
    void anUndefinedMacroThatBreaksNothingIsAWarningAsInBase() {
        assertThat(load("# $(DOC)\nrecord(ai, a) { field(DESC, \"$(D)\") } # $(DOC)"))
                .contains("DESC=$(D,undefined)");
        assertThat(faults).map(Fault::toString).containsExactly("t.db:2:30: warning: macro D is undefined");
    }

    @Test
    void canCarryOnAndReportEachFaultOnce() {
        List<String> loaded = load("""
                record(ai, "$(Q)a") {
                    field(A, "open)
                    field(B, 1
                    field(BAD, 1)
                    field(C, 1)
                record(bad, b) { field(BAD, 1) }
                record(ai c) {
                    field(D, 1)
                }
                record(ai, "$(Q)d")
                """, Faults.carryingOn(faults::add));

        assertThat(faults).map(fault -> fault.location().line()).containsExactly(1, 2, 4, 4, 6, 6, 7);
        assertThat(loaded).containsExactly("ai Qa", "C=1", "ai Qd");
    }

    @Test
    void jsonNestingIsLimited() {
        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> load("record(ai, a) { field(A, " + "[".repeat(100_000)))
                .withMessageContaining("more than 200 levels");
    }

    @Test
    void aFileLongerThanTheBufferLosesNothing() {
        var text = new StringBuilder();
        var expected = new ArrayList<String>();
        for (int i = 0; i < 5000; i++) {
            String value = "v".repeat(i == 2500 ? 200_000 : i % 7) + i % 100;
            text.append("record(ai, r")
                    .append(i)
                    .append(") {\r\n field(A, \"")
                    .append(value)
                    .append("\")\r\n}\r\n");
            expected.addAll(List.of("ai r" + i, "A=" + value));
        }
        assertThat(load(text + "oops", Faults.carryingOn(faults::add))).isEqualTo(expected);
        assertThat(faults).map(fault -> fault.location().line()).containsExactly(15_001);
    }

    @Property(seed = "1", tries = 300)
    void anyValueSurvivesEscaping(@ForAll("values") String value) {
        String written = CEscapes.escape(value).replace("$", "\\$");
        assertThat(load("record(ai, a) { field(F, \"" + written + "\") }")).containsExactly("ai a", "F=" + value);
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.strings().withChars("ax1 \t\n\r\033\"'\\$(){}#,°€").ofMaxLength(12);
    }

    @Property(seed = "2", tries = 1500)
    void anyTextEndsAndBothPoliciesAgreeOnWhetherItIsSound(@ForAll("soups") String text) {
        var found = new ArrayList<Fault>();
        List<String> lenient = load(text, Faults.carryingOn(found::add));
        try {
            var warnings = new ArrayList<Fault>();
            List<String> strict = load(text, Faults.stoppingAtFirst(warnings::add));
            assertThat(found).hasSameSizeAs(warnings);
            assertThat(strict).hasSameSizeAs(lenient);
        } catch (LoadException e) {
            assertThat(found).isNotEmpty();
            assertThat(e.fault().location().column()).isLessThanOrEqualTo(text.getBytes(UTF_8).length + 1);
        }
    }

    @Provide
    Arbitrary<String> soups() {
        return Arbitraries.of(
                        "record(ai,a){",
                        "record",
                        "field(A,",
                        "field",
                        "alias(b)",
                        "menu(m){",
                        "breaktable(t){",
                        "1",
                        "(",
                        ")",
                        "{",
                        "}",
                        "[",
                        ",",
                        ":",
                        "\"",
                        "\\",
                        "\n",
                        "\n",
                        "#",
                        "$(P)",
                        "é",
                        " ",
                        "recordtype(r){")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }
}
