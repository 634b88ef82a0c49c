package io.kicker.ioc.internal.loading.dbfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.limit.Settings;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MacrosTest {
    /** The expected texts are macLib's. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            A=1,B=2             | $(A)${B}$A $            | 12$A $
            ` A = x y , B= `    | <$(A)$(B=d)>            | <x y>
            A="1,2",B=a\\,b     | $(A) $(B)               | 1,2 a,b
            A=$(B),B=late       | $(A)                    | late
            A=1,A=2             | $(A)                    | 2
            A=1,A               | $(A=gone)               | gone
            A=1,X1=in           | $(X$(A))                | in
            A=1                 | $(B=$(C=$(A)))$(A=$(U)) | 11
            A=1                 | ${B=f(x)}               | f(x)
            A=<$(B)>            | $(A,B=2)$(B=none)       | <2>none
            A=1                 | $(U=$(V),V=$(A)$(A))    | 11
            A=1                 | '$(A)' "$(A)" "it's $(A)" | '$(A)' "1" "it's 1"
            A=1                 | \\$(A) \\"$(A)          | \\$(A) \\"1
            A='$(B)'            | $(A)                    | $(B)
            A=\\"q\\"           | $(A) $(B="q")           | "q" q
            """)
    void expandsAsMacLibDoes(String definitions, String line, String expected) {
        assertThat(Macros.parse(definitions).expand(line, Settings.ofProcess())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A=$(B)        | $(A)  | macro B is undefined
            A=$(B),B=$(A) | $(A)  | macro A refers to itself
            A=1           | $(A   | a macro reference lacks its closing )
            """)
    void aFailureNamesTheMacro(String definitions, String line, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Macros.parse(definitions).expand(line, Settings.ofProcess()))
                .withMessage(cause);
    }

    @Test
    void depthSizeAndWorkAreLimited() {
        var doubling = new StringBuilder();
        for (int i = 1; i <= 60; i++) {
            doubling.append(",M%d=$(M%d)$(M%d)".formatted(i, i - 1, i - 1));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Macros.parse("M0=" + "x".repeat(100) + doubling).expand("$(M60)", Settings.ofProcess()))
                .withMessageContaining("characters");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Macros.parse("M0=" + doubling).expand("$(M60)", Settings.ofProcess()))
                .withMessageContaining("references");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Macros.NONE.expand("$(A=".repeat(50_000), Settings.ofProcess()))
                .withMessageContaining("nested");
    }

    @Property(seed = "1", tries = 300)
    void aValueFromAMapIsTakenAsItIs(
            @ForAll @Chars({'$', '(', ')', 'A', '\\', '"', '\'', ',', ' '}) @StringLength(max = 12) String value) {
        assertThat(Macros.of(Map.of("A", value)).expand("$(A)", Settings.ofProcess()))
                .isEqualTo(value);
    }

    @Property(seed = "2", tries = 1000)
    void anyLineExpandsAndMapsBackIntoItself(
            @ForAll @Chars({'$', '(', ')', '{', '}', 'A', '=', '\\', '"', '\'', ','}) @StringLength(max = 14)
                    String line) {
        var expansion = new MacroExpansion("$(" + line, Macros.parse("A=" + line), false, Settings.ofProcess());
        for (int i = 0; i < expansion.text().length(); i++) {
            assertThat(expansion.sourceOffset(i)).isBetween(0, line.length() + 2);
        }
    }

    @Test
    void textThatIsExpandedOnlyToBeDroppedCountsToo() {
        Macros macros = Macros.parse("A=" + "x".repeat(100_000));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> macros.expand("$($(A)=)".repeat(40_000), Settings.ofProcess()))
                .withMessageContaining("EPICS_KICKER_MAX_MACRO_CHARACTERS");
    }
}
