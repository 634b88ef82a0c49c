package io.kicker.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.cli.internal.Run;
import io.kicker.client.Client;
import io.kicker.client.ClientException;
import io.kicker.client.Options;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A put writes what was asked for, or fails. */
class PutCommandTest {
    private static final String LONG = "/data/2026/run-0001/detector/frame_000123.h5";
    private static final String DATABASE = """
            record(stringout, text) {}
            record(ao, real) { field(DRVL, "-10") field(DRVH, 10) }
            record(ao, free) {}
            record(longout, whole) {}
            record(int64out, wide) {}
            record(mbbo, mode) { field(ZRST, Off) field(ONST, "1.5") }
            record(waveform, wave) { field(FTVL, LONG) field(NELM, 3) }
            record(waveform, words) { field(FTVL, STRING) field(NELM, 3) }
            record(longout, a) { info(Q:group, {pair: {a: {+type: "plain", +channel: "VAL", +putorder: 0}}}) }
            record(longout, b) { info(Q:group, {pair: {b: {+type: "plain", +channel: "VAL"}}}) }
            """;

    @Nested
    class AgainstKicker extends Checks {
        @Override
        AutoCloseable serve(Path database) throws IOException {
            return Ioc.builder().network(network).load(database).start();
        }

        @Test
        void aPutThatWouldLoseAPartWritesNothing() {
            client.put("pva://pair", Map.of("a", 1));
            assertThatThrownBy(() -> client.put("pva://pair", Map.of("a", 3, "b", 4)))
                    .hasMessageContaining("b cannot be written", "nothing was written");
            assertThat(client.get("a").asInt()).isEqualTo(1);
        }

        @Test
        void aClientThatDoesNotInsistIsWarned() {
            Options lenient = Options.DEFAULT.withRequest("record[whole=false]");
            assertThatThrownBy(() -> client.put("pva://wave", List.of(5, 6, 7, 8), lenient))
                    .isInstanceOfSatisfying(
                            ClientException.class,
                            failure -> assertThat(failure.reason()).isEqualTo(ClientException.Reason.PARTIAL))
                    .hasMessageContaining("4 elements do not fit in its 3");
            assertThat(client.get("wave").asDoubles()).containsExactly(5, 6, 7);
        }

        @Test
        void aMisplacedLongOptionIsNotWritten() {
            client.put("text", "old");
            assertThat(put("text new --json").status()).isEqualTo(2);
            assertThat(client.get("text").asString()).isEqualTo("old");
        }
    }

    @Nested
    @Tag("peers")
    class AgainstBase extends Checks {
        @Override
        AutoCloseable serve(Path database) throws IOException {
            var builder = new ProcessBuilder("softIocPVA", "-S", "-d", database.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(database.resolveSibling("output").toFile());
            builder.environment().keySet().removeIf(name -> name.matches("EPICS_(CA|PVA).*"));
            builder.environment().putAll(network.environment());
            Process process = builder.start();
            return () -> process.destroyForcibly().waitFor();
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Checks {
        final Network network = Network.isolated();
        final Client client =
                Client.builder(network).timeout(Duration.ofSeconds(60)).build();
        private AutoCloseable server;

        abstract AutoCloseable serve(Path database) throws IOException;

        @BeforeAll
        void start(@TempDir Path folder) throws IOException {
            server = serve(Files.writeString(folder.resolve("test.db"), DATABASE));
        }

        @AfterAll
        void stop() throws Exception {
            client.close();
            server.close();
        }

        Run put(String line) {
            return Run.kicker(network.environment(), "", ("put --network local -w 60 -t " + line).split(" "));
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                text run -n 5        | run -n 5
                text -h              | -h
                -- text --json       | --json
                free -inf            | -Infinity
                free -- -2           | -2.0
                ca://real 10.5       | 10.0
                whole 1e3            | 1000
                ca://wide 2.0        | 2.0
                ca://mode 1.5        | 1.5
                pva://mode 1.5       | 1.5
                pva://wave 1 2 3     | [1, 2, 3]
                pva://real.EGU 123456789012345 | 123456789012345
                """)
        void whatFollowsTheNameIsWritten(String line, String held) {
            Run run = put(line);
            assertThat(run.err()).isEmpty();
            assertThat(run.status()).isZero();
            assertThat(run.out().strip()).isEqualTo(held);
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                pva://text LONG                 | bytes
                ca://text LONG                  | 39
                pva://words a LONG              | bytes
                pva://real.EGU 1234567890123456 | 15
                ca://real.EGU 1234567890123456  | 15
                pva://wave 1 2 3 4              | 3
                ca://wave 1 2 3 4               | its 3
                pva://wave [1,2] 3              | JSON
                pva://wave 1 2.5                | 2.5 has a fraction
                ca://wave [1,2.5]               | 2.5 has a fraction
                pva://whole 2.7                 | 2.7 has a fraction
                ca://whole -0.5                 | -0.5 has a fraction
                ca://wide 2.7                   | takes integers
                ca://wide.PHAS 70000            | out of range
                pva://pair {a:1.5}              | 1.5 has a fraction
                pva://pair a=1 a=2              | twice
                pva://pair a=3 b=4              | b\s
                pva://free value=1 display.units=mm | pva://free
                """)
        void aValueThatWouldBeCutOrIgnoredFails(String line, String cause) {
            Run run = put(line.replace("LONG", LONG));
            assertThat(run.err()).contains(cause);
            assertThat(run.status()).isEqualTo(1);
        }

        @Test
        void theJavaClientLearnsOfACut() {
            assertThatThrownBy(() -> client.put("pva://text", LONG)).hasMessageContaining("bytes");
            assertThatThrownBy(() -> client.put("pva://wave", new int[] {1, 2, 3, 4}))
                    .hasMessageContaining("elements");
        }
    }
}
