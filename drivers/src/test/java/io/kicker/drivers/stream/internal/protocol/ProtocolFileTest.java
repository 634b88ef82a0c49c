package io.kicker.drivers.stream.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.ioc.fault.LoadException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolFileTest {
    private static final String OVEN = """
            # An oven, in °C
            Terminator = CR LF;
            get { out "TEMP? \\$1"; in "%f"; }
            set {
                ReplyTimeout = 250;
                out "TEMP \\$1,%(\\$2.VAL).1f";
                @init { get; }
            }
            broken { out "%z"; }
            """;

    @Test
    void aProtocolHasItsSettingsHandlersAndRedirections(@TempDir Path folder) throws IOException {
        ProtocolFile file = ProtocolFile.read(Files.writeString(folder.resolve("oven.proto"), OVEN), Protocols.LIMITS);
        StreamProtocol set = file.compile(ProtocolCall.parse("SET(A, Öfen:SP, spare)"), () -> Transcript.NOW);

        assertThat(file.names()).containsExactly("get", "set", "broken");
        assertThat(set.location().line()).isEqualTo(4);
        assertThat(set.argumentsUsed()).isEqualTo(2);
        assertThat(set.settings().pollPeriod()).isEqualTo(Duration.ofMillis(250));
        assertThat(set.settings().inTerminator()).isEqualTo(new Bytes("\r\n"));
        assertThat(set.on(Handler.INIT)).hasExactlyElementsOfTypes(Command.Out.class, Command.In.class);
        assertThat(set.on(Handler.MISMATCH)).isEmpty();
        var format =
                (Format) ((Command.Out) set.commands().get(0)).message().parts().get(1);
        assertThat(format.redirection()).isEqualTo("Öfen:SP.VAL");
        assertThat(format.location()).hasToString(folder.resolve("oven.proto") + ":6:19");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            p { out "a; }                  | 1:9: the string is not closed
            p {␤  out "a";␤                | 1:1: "p" lacks its closing '}'
            p {␤  out "a"␤  in "b"; }      | 3:3: expected a quoted string or a byte, but found "in"
            a = CR␤p { out "a"; }          | 1:1: "a" lacks its ';' before "{" in line 2
            q { out "a";␤p { }             | 2:1: "p" starts inside "q"
            p { }␤P { }                    | 2:1: the protocol "p" is already defined in line 1
            q { }                          | test.proto: there is no protocol "p"
            p { q; }␤q { }                 | 1:5: "q" is neither a command nor a protocol that is defined above
            p { out "ab\\$1"; }            | 1:12: "p" uses $1, but is called with 0 arguments
            p { out $nothing; }            | 1:9: there is no variable "nothing"
            p { out $(P); }                | 1:9: a variable is written $name or ${name}
            p { out "a" "b%lf"; }          | 1:15: formats have no size modifiers
            p { out "100%"; }              | 1:13: the format has no conversion character
            p { out "%*d"; }               | 1:10: the flag '*' is not allowed in output
            p { in "%.2f"; }               | 1:9: in input, %f takes a precision only with the flag '='
            p { in "%{a"; }                | 1:9: the format lacks its closing '}'
            p { in "%/(/"; }               | 1:9: the regular expression is faulty
            p { in "%/(?U)a+/"; }          | 1:9: the flag U of regular expressions is not supported
            p { out "%<md5>"; }            | 1:10: there is no checksum "md5"
            p { out "%T(%q)"; }            | 1:10: a time has no part "%q"
            p { out "a\\256"; }            | 1:11: \\256 is not the code of a byte
            p { out "%10001d"; }           | 1:10: in output, the width may be at most 10000
            p { out "%.10001f"; }          | 1:10: the precision may be at most 10000
            f = "%y";␤p { out $f; }        | 1:6: there is no format "%y"
            ReadTimeout = 1.5;␤p { }       | 1:1: "readtimeout" needs a whole number
            p { @timeout { } }             | 1:5: there is no handler "@timeout"
            """)
    void aFaultHasItsPlaceAndCause(String file, String message) {
        assertThatThrownBy(() -> Protocols.compile(file.replace('␤', '\n')))
                .isInstanceOf(LoadException.class)
                .hasMessageStartingWith("test.proto:")
                .hasMessageContaining(message);
    }

    @Test
    void aFileMeansTheSameHoweverItsEditorSavedIt() {
        String file = OVEN.replace("set {", "p {");
        for (String saved : List.of(
                file.replace("\n", "\r\n"), file.replace('\n', '\r'), "\ufeff" + file, file + "\u001a", file.strip())) {
            StreamProtocol protocol = Protocols.compile(saved, "A", "B");

            assertThat(protocol.location()).hasToString("test.proto:4:1");
            assertThat(((Command.Out) protocol.commands().get(0))
                            .message()
                            .print(any -> List.of(new FormatValue.Real(2))))
                    .isEqualTo(new Bytes("TEMP A,2.0"));
        }
        assertThatThrownBy(() -> ProtocolFile.parse("test.proto", file.getBytes(UTF_16), Protocols.LIMITS))
                .hasMessageContaining("UTF-16");
    }

    @Test
    void bytesInQuotesAreSentAsTheyAre() {
        assertThat(Protocols.out("°C").print(any -> List.of()).toArray()).containsExactly(0xc2, 0xb0, 'C');
    }

    @Test
    void whatDoublesItselfRunsIntoTheLimit() {
        String protocols = IntStream.range(0, 60)
                .mapToObj(i -> "q%d { q%d; q%d; }".formatted(i + 1, i, i))
                .collect(Collectors.joining("\n", "q0 { out 'a'; }", ""));
        for (String file :
                List.of("a = 1;" + "a = $a $a;".repeat(60), "a = x;" + "a = '\\$a\\$a';".repeat(60), protocols)) {
            assertThatThrownBy(() -> Protocols.compile(file)).hasMessageContaining("EPICS_KICKER_MAX_STREAM_EXPANSION");
        }
    }

    @Test
    void sizesHaveLimits() {
        assertThatThrownBy(() -> ProtocolFile.parse(
                        "test.proto", new byte[Protocols.LIMITS.get(StreamLimits.FILE) + 1], Protocols.LIMITS))
                .hasMessageContaining("EPICS_KICKER_MAX_STREAM_FILE_BYTES");
        assertThatThrownBy(() -> Protocols.out("%d".repeat(1001))).hasMessageContaining("at most 1000 formats");
        assertThatThrownBy(() -> Protocols.in("%/" + "(".repeat(10_001) + "/")).hasMessageContaining("at most 10000");
    }

    @Property(seed = "1", tries = 2000)
    void aDamagedFileCompilesOrIsRefusedWithAPlace(@ForAll long seed) {
        var random = new Random(seed);
        var file = new StringBuilder(OVEN.replace("set {", "p {"));
        for (int damages = 1 + random.nextInt(3); damages > 0; damages--) {
            int at = random.nextInt(file.length());
            char other = file.charAt(random.nextInt(file.length()));
            file.replace(at, at + random.nextInt(2), String.valueOf(other));
        }
        try {
            assertThat(Protocols.compile(file.toString(), "A", "B").name()).isEqualTo("p");
        } catch (LoadException e) {
            assertThat(e.getMessage()).matches("test.proto(:\\d+:\\d+: .+|: there is no protocol \"p\")");
        }
    }
}
