package io.kicker.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.network.Network;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientCommandsTest {
    private static final Network NETWORK = Network.isolated();
    private static Ioc ioc;

    @BeforeAll
    static void start() throws IOException {
        Structure number = NormativeTypes.scalar(ScalarType.DOUBLE).defaultValue();
        Structure hot = number.with(Map.of(
                "value",
                81.5,
                "alarm.severity",
                2,
                "alarm.message",
                "HIHI",
                "timeStamp.secondsPastEpoch",
                1_700_000_000));
        var point = StructureType.builder("point")
                .add("x", ScalarType.INT)
                .add("y", ScalarType.INT)
                .build();
        var columns = Map.of("name", Array.of(ScalarType.STRING, List.of("first", "b")), "x", Array.ofDoubles(1, 2.5));
        ioc = Ioc.builder()
                .network(NETWORK)
                .add(PvRecord.builder("hot", hot).build())
                .add(PvRecord.builder("number", number).build())
                .add(PvRecord.builder(
                                "text", NormativeTypes.scalar(ScalarType.STRING).defaultValue())
                        .build())
                .add(PvRecord.builder(
                                "wave",
                                NormativeTypes.scalarArray(ScalarType.INT).defaultValue())
                        .capacity(9)
                        .build())
                .add(PvRecord.builder(
                                "bytes",
                                NormativeTypes.scalarArray(ScalarType.UBYTE).defaultValue())
                        .capacity(99)
                        .build())
                .add(PvRecord.builder(
                                "mode",
                                NormativeTypes.enumeration()
                                        .defaultValue()
                                        .with("value.choices", List.of("Off", "Full on")))
                        .build())
                .add(PvRecord.builder("point", point.defaultValue()).build())
                .add(PvRecord.builder("table", NormativeTypes.tableOf(new TreeMap<>(columns)))
                        .onCall(argument -> argument)
                        .build())
                .add(PvRecord.builder("counter", number)
                        .onProcess(value -> value.with("value", value.getDouble("value") + 1))
                        .build())
                .add(PvRecord.builder("ticker", number)
                        .onProcess(value -> value.with("value", value.getDouble("value") + 1))
                        .scan(Duration.ofMillis(20))
                        .build())
                .start();
    }

    @AfterAll
    static void stop() {
        ioc.close();
    }

    private static Run kicker(String command, String... rest) {
        var args = new ArrayList<>(List.of(command, "--network", "local"));
        args.addAll(List.of(rest).contains("-w") ? List.of() : List.of("-w", "30"));
        args.addAll(List.of(rest));
        return Run.kicker(NETWORK.environment(), "", args.toArray(String[]::new));
    }

    private static String succeeding(String command, String... rest) {
        Run run = kicker(command, rest);
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        return run.out().stripTrailing().replace(System.lineSeparator(), "\n");
    }

    @Test
    void getPrintsTheSameForBothProtocols() {
        assertThat(succeeding("get", "ca://hot", "pva://hot"))
                .isEqualTo("ca://hot  81.5 MAJOR HIHI\npva://hot 81.5 MAJOR HIHI");
        assertThat(succeeding("get", "-t", "hot")).isEqualTo("81.5");
        assertThat(succeeding("get", "-a", "hot")).matches("hot 2023-11-1[45] \\d\\d:\\d\\d:20.000000 81.5 MAJOR HIHI");
        assertThat(succeeding("get", "-v", "ca://hot"))
                .contains("epics:nt/NTScalar:1.0", "double value 81.5", "string units");
        assertThat(succeeding("get", "--json", "hot")).isEqualToIgnoringWhitespace("""
                [{"name":"hot","value":81.5,"severity":"MAJOR","condition":"HIHI","message":"HIHI",
                  "time":"2023-11-14T22:13:20Z"}]""");
    }

    @Test
    void getPrintsATableInColumnsAndCanProcessFirst() {
        assertThat(succeeding("get", "-t", "pva://table")).isEqualTo("name   x\nfirst  1.0\nb      2.5");
        assertThat(succeeding("get", "-t", "--process", "pva://counter")).isEqualTo("1.0");
    }

    @Test
    void oneFailureDoesNotHideTheOtherValues() {
        Run run = kicker("get", "", "hot");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).startsWith("hot 81.5");

        Run missing = kicker("get", "-w", "0.1", "--json", "nope");
        assertThat(missing.status()).isEqualTo(1);
        assertThat(missing.err()).startsWith("kicker get: cannot get nope: not found within 0.1 s");
        assertThat(missing.out()).contains("\"reason\"", "\"NOT_CONNECTED\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            number | -0.25          | -0.25
            number | -1e-3          | -0.001
            number | value=4        | 4.0
            text   | two words      | two words
            text   | [a=b]          | [a=b]
            text   | a=b            | a=b
            wave   | 1 -2 3         | [1, -2, 3]
            wave   | [4,5]          | [4, 5]
            wave   | []             | []
            bytes  | 1 2            | [1, 2]
            -S bytes | 1 2          | 1 2
            mode   | Full on        | Full on
            -n mode | Off           | 0
            """)
    void putReadsItsWordsByThePvsType(String name, String words, String result) {
        for (String scheme : List.of("ca://", "pva://")) {
            assertThat(succeeding(
                            "put", ("-t -c " + name.replaceFirst("\\w+$", scheme + "$0") + " " + words).split(" ")))
                    .isEqualTo(result);
        }
    }

    @Test
    void putWritesFieldsAndNamesWhatIsWrong() {
        assertThat(succeeding("put", "pva://point", "x=1", "y=2")).contains("int x 1", "int y 2");
        assertThat(succeeding("put", "pva://point", "{y: 3}")).contains("int x 1", "int y 3");
        assertThat(kicker("put", "pva://point", "z=1").err())
                .contains("cannot put pva://point", "no field \"z\" among [x, y]");
        assertThat(kicker("put", "pva://mode", "Of").err()).contains("\"Of\" is not one of [Off, Full on]");
        assertThat(kicker("put", "wave", "[1,").err()).contains("the value for wave starts like JSON");
        assertThat(kicker("put", "number", "many").status()).isEqualTo(1);
    }

    @Test
    void aValueCannotSteerTheTerminal() {
        assertThat(succeeding("put", "-t", "text", "a\033[2J\nb")).isEqualTo("a\\x1b[2J\\nb");
    }

    @Test
    void monitorStopsAfterItsCountOrAMissingPv() {
        assertThat(succeeding("monitor", "--count", "3", "-t", "ticker").lines().map(Double::valueOf))
                .hasSize(3)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(succeeding("monitor", "--count", "1", "--json", "ca://hot"))
                .hasLineCount(1)
                .contains("81.5", "\"overrun\"");
        Run missing = kicker("monitor", "--count", "1", "-w", "0.1", "nope");
        assertThat(missing.status()).isEqualTo(1);
        assertThat(missing.err()).contains("nope: not found");
    }

    @Test
    void infoShowsServerRightsAndType() {
        assertThat(succeeding("info", "ca://wave"))
                .contains("127.0.0.1:" + ioc.caPort() + " (CA)", "read, write", "Elements: 9", "int[] value");
        assertThat(succeeding("info", "--json", "pva://point"))
                .isEqualToIgnoringWhitespace("""
                [{"name":"pva://point","protocol":"PVA","server":"127.0.0.1:%d","read":true,"write":true,
                  "type":{"@id":"point","x":"int","y":"int"}}]""".formatted(ioc.pvaPort()));
    }

    @Test
    void callSendsPairsInAUriAndJsonAsItIs() {
        assertThat(succeeding("call", "table", "op=a=b")).contains("epics:nt/NTURI:1.0", "string op a=b");
        assertThat(succeeding("call", "--json", "table", "{a: 1}")).isEqualToIgnoringWhitespace("{\"a\":1}");
    }

    @Test
    void listShowsServersAndTheirPvs() {
        String server = "127.0.0.1:" + ioc.pvaPort();
        assertThat(succeeding("list", server).lines()).isSorted().contains("bytes", "wave");
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(succeeding("list", "-w", "0.2")).isEqualTo(server));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "get",
                "get -w 0 x",
                "get -r field( x",
                "put x",
                "monitor -m q x",
                "monitor --count 0 x",
                "call x op",
                "call x a=1 a=2",
                "list a:b",
                "list --all a"
            })
    void wrongUsageGivesStatusTwo(String line) {
        String[] words = line.split(" ", -1);
        Run run = kicker(words[0], Arrays.copyOfRange(words, 1, words.length));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("--help");
    }
}
