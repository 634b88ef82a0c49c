package io.kicker.ioc.internal.control.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kicker.text.Glob;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            f("a b", 'c"d',"")    | f/a b/c"d/
            f a,b  c              | f/a/b/c
            f a"b c"d e\\ f       | f/ab cd/e f
            f "a\\n" "<x>"        | f/a\\n/<x>
            f("a"); # it's > this | f/a
            f #C0 # it's          | f/#C0
            f "a==\\"mW\\"?1:2" b  | f/a=="mW"?1:2/b
            f "dir\\" "b\\"        | f/dir\\/b\\
            f "a\\"b\\\\"          | f/a"b\\\\
            """)
    void splitsALineIntoWords(String line, String words) {
        assertThat(String.join("/", Statement.parse(line).words())).isEqualTo(words);
    }

    @Test
    void findsRedirections() {
        assertThat(Statement.parse("<env")).isEqualTo(new Statement(List.of(), "env", null, false));
        assertThat(Statement.parse("dbl>>\"a b\" 2>c")).isEqualTo(new Statement(List.of("dbl"), null, "a b", true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"f \"a", "f a\\", "dbl >", "< < a", "f(“a”)"})
    void refusesWhatCannotBeSplit(String line) {
        assertThatIllegalArgumentException().isThrownBy(() -> Statement.parse(line));
    }

    @Property(seed = "1", tries = 500)
    void anyWordSurvivesEscaping(
            @ForAll @Chars({'a', ' ', '"', '\'', '\\', '(', ',', '<', '>', '2', '#'}) @StringLength(min = 1, max = 8)
                    String word) {
        assertThat(Statement.parse("f " + word.replaceAll("[^a]", "\\\\$0")).words())
                .containsExactly("f", word);
    }

    @Property(seed = "2", tries = 1000)
    void aGlobMatchesWhatItsRegularExpressionDoes(
            @ForAll @Chars({'a', 'b', '*', '?'}) @StringLength(max = 6) String glob,
            @ForAll @Chars({'a', 'b'}) @StringLength(max = 6) String name) {
        assertThat(Glob.matches(glob, name))
                .isEqualTo(Pattern.matches(glob.replace("?", ".").replace("*", ".*"), name));
    }
}
