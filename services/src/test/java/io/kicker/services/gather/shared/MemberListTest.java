package io.kicker.services.gather.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemberListTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a#1, w.{\"arr\":{s:1, e:2}} # two\n#c",
                "```csv\na#1\nw.{\"arr\":{s:1, e:2}}\n```\n",
                "sep=,\r\n\"a#1\"\r\n\uFEFFw.{\"arr\":{s:1, e:2}}\u200B\u00A0\r\n"
            })
    void whatSurroundsTheNamesIsDropped(String text) {
        assertThat(MemberList.parse(text)).containsExactly("a#1", "w.{\"arr\":{s:1, e:2}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            #\\nPV,remark\\na,good | line 2: "PV" looks like a table's heading
            a\\n"b, c"             | half a pair of quotes
            a\\n\\n""              | line 3: "" is not a PV's name
            """)
    void aTableIsRefusedWithItsLine(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MemberList.parse(text.translateEscapes()))
                .withMessageContaining(cause);
    }
}
