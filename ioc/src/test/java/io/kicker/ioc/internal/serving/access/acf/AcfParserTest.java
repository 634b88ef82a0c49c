package io.kicker.ioc.internal.serving.access.acf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Rights;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.limit.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcfParserTest {
    private final List<String> warnings = new ArrayList<>();

    private Acf parse(String text, @Nullable Macros macros) {
        return AcfParser.parse(
                "a.acf",
                LineReader.of(text, Settings.ofProcess()),
                macros,
                Faults.stoppingAtFirst(fault -> warnings.add(fault.toString())));
    }

    private static Acf.Group group(Acf acf, String name) {
        return Objects.requireNonNull(acf.groups().get(name));
    }

    @Test
    void readsEveryPartOfTheGrammar() {
        Acf acf = parse("""
                # $(UNDEFINED) in a comment
                UAG(ops) { ann, "$(WHO)" }  UAG(nobody)
                HAG(room) {10.0.0.1,desk-1.example}
                ASG(magnets) {
                    RULE(1, READ)
                    RULE(0, WRITE, TRAPWRITE) { UAG(ops, nobody) HAG(room) CALC("U#1") } # not 1
                    INPU(ring:mode.VAL)
                }
                """, Macros.parse("WHO=bo b"));

        assertThat(acf.users().get("ops")).extracting(Acf.Name::text).containsExactly("ann", "bo b");
        assertThat(acf.hosts().get("room")).extracting(Acf.Name::text).containsExactly("10.0.0.1", "desk-1.example");
        assertThat(group(acf, Acf.DEFAULT).rules()).isEmpty();
        assertThat(group(acf, "magnets").inputs()).isEqualTo(Map.of(20, "ring:mode.VAL"));
        assertThat(group(acf, "magnets").rules())
                .map(Object::toString)
                .containsExactly(
                        "Rule[level=1, rights=READ, trapsWrites=false, userGroups=[], hostGroups=[], calc=null]",
                        "Rule[level=0, rights=READ_WRITE, trapsWrites=true, userGroups=[ops, nobody],"
                                + " hostGroups=[room], calc=U#1]");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aRuleWithAKeywordOfALaterVersionGrantsNothing() {
        Acf acf = parse("""
                AUTHORITY(root, "Site CA") { AUTHORITY(ops, "Ops CA") }
                ASG(DEFAULT) {
                    RULE(1, READ)
                    RULE(1, WRITE) { METHOD("x509") }
                    RULE(1, RPC)
                }
                """, null);

        assertThat(group(acf, Acf.DEFAULT).rules()).extracting(Acf.Rule::rights).containsExactly(Rights.READ);
        assertThat(warnings)
                .containsExactly(
                        "a.acf:1:1: warning: \"AUTHORITY\" is not supported, and is ignored",
                        "a.acf:4:22: warning: the rule is ignored, since \"METHOD\" is not supported",
                        "a.acf:5:13: warning: the rule is ignored, since \"RPC\" is not NONE, READ or WRITE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                        | expected UAG, HAG or ASG, but found the end of the file
            UAG(a) {x,}                               | 1:10: a list may not end in a comma
            UAG(a) {x y}                              | 1:11: expected "," or "}", but found "y"
            UAG(a) {"x}                               | 1:9: the closing quote is missing
            UAG(a) {$(X)}                             | 1:9: no macros are defined
            UAG(a) {role/x}                           | 1:13: '/' can stand only in double quotes
            HAG(a) HAG(a)                             | 1:12: HAG "a" is defined already
            ASG(a) ASG(a)                             | 1:12: ASG "a" is defined already
            asg(a) {RULE(1,READ)}                     | 1:1: write "asg" in capitals
            ASG(a) RULE(1,READ)                       | 1:8: RULE can stand only inside an ASG
            ASG(a) {RULE(1,READ)                      | expected RULE, or INPA to INPU, but found the end
            ASG(a) {RULE(-1,READ)}                    | 1:14: expected a level
            ASG(a) {RULE(1,WRITE,TRAP)}               | 1:22: expected TRAPWRITE or NOTRAPWRITE
            ASG(a) {RULE(1,WRITE) {}}                 | 1:24: expected UAG, HAG or CALC
            ASG(a) {RULE(1,WRITE) {UAG(b)}} UAG(b)    | 1:28: no UAG named "b" is defined above
            ASG(a) {RULE(1,WRITE) {CALC("A:=1;A")}}   | may not assign
            ASG(a) {RULE(1,WRITE) {CALC("A+")}}       | 1:29: CALC "A+":
            LATER(a) { ASG(b) {RULE(1,READ)}          | expected "}", but found the end
            """)
    void namesWhatIsWrongAndWhere(String text, String message) {
        assertThatThrownBy(() -> parse(text, null))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void warnsOfWhatCannotBeMeant() {
        parse("""
                UAG(a) {"$(WHO)"}
                ASG(a) { INPA(x) RULE(1,READ) {CALC("1")} RULE(1,WRITE) {CALC("A+B")} }
                """, null);

        assertThat(String.join("\n", warnings)).contains("no macros are defined", "never applies", "B is always 0");
    }

    @Test
    void refusesAnUndefinedMacroAndWhatPassesALimit() {
        assertThatThrownBy(() -> parse("ASG(a)\nUAG(b) {\"$(WHO)\"}", Macros.parse("P=1")))
                .hasMessageContainingAll("a.acf:2", "WHO");
        assertThatThrownBy(() -> parse("LATER()" + "{".repeat(100_000), null)).hasMessageContaining("deeper than 32");
        assertThatThrownBy(() -> parse("#".repeat(4_000_000), null))
                .hasMessageContaining("more than 4,000,000 characters");
    }
}
