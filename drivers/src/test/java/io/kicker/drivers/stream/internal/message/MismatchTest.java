package io.kicker.drivers.stream.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.protocol.Protocols;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MismatchTest {
    private static final ValueSource FIVE = format -> List.of(new FormatValue.Whole(5));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TEMP=%f      | TEST=1  | expected "MP=" at byte 2, after "TE", but found "ST=1"
            T=%f         | T=OVER  | expected a number ("%f") at byte 2, after "T=", but found "OVER"
            %d,%d        | 1,      | expected an integer ("%d") at byte 2, after "1,", but found the end
            %d           | 12.5    | expected the end at byte 2, after "12", but found ".5"
            %(X){OFF}    | ON      | expected one of the choices ("%{OFF}") at byte 0, but found "ON"
            ab%0<xor>    | ab04    | expected the checksum "03" (xor) at byte 2, after "ab", but found "04"
            ack %=.1f    | ack 5.1 | expected "0" at byte 6, after "ack 5.", but found "1"
            \\r\\x80     | é       | expected "\\r\\x80" at byte 0, but found "\\xe9"
            """)
    void itNamesTheByteAndWhatWasExpected(String format, String reply, String message) {
        assertThat(match(format, reply)).hasToString(message);
    }

    @Test
    void itHasThePlaceOfThePartThatFailed() {
        assertThat(match("T=%f", "T=x").location()).hasToString("test.proto:2:11");
    }

    @Test
    void itShowsLittleOfALongReply() {
        assertThat(match("%*[a]b", "a".repeat(9000) + "c".repeat(9000)).toString())
                .contains("at byte 9000")
                .hasSizeLessThan(250);
    }

    @Test
    void aValueThatTheRecordRefusesIsOne() {
        Mismatch mismatch = Protocols.in("n=%d").match(new Bytes("n=7"), (format, values) -> false, FIVE);

        assertThat(mismatch.offset()).isEqualTo(2);
        assertThat(mismatch.expected()).contains("that the record accepts");
    }

    @Test
    void aRegularExpressionThatRunsAwayIsOne() {
        assertThat(match("%/(.*a){12}b/", "a".repeat(60)).expected()).contains("EPICS_KICKER_MAX_STREAM_MATCH_STEPS");
        assertThat(match("%/(a|bc)*/", "abc".repeat(200_000)).expected()).contains("repeats a group too often");
    }

    @Property(seed = "1", tries = 200)
    void itIsAtTheByteThatWasChanged(@ForAll long seed) {
        var random = new Random(seed);
        String number = Integer.toString(random.nextInt());
        var reply = new StringBuilder("volts=" + number + ";state:ok");
        int inText = random.nextInt("volts=;state:ok".length());
        int changed = inText < "volts=".length() ? inText : inText + number.length();
        reply.setCharAt(changed, '~');

        assertThat(match("volts=%d;state:ok", reply.toString()).offset()).isEqualTo(changed);
    }

    private static Mismatch match(String format, String reply) {
        return Protocols.in(format).match(new Bytes(reply), new Collected(1), FIVE);
    }
}
