package io.kicker.cli.internal.gather;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A snapshot puts back exactly what it read, or that member is refused. */
class SnapshotsTest {
    private static final long BIG = 1798591337123456789L;
    private static final List<String> FORMS = List.of("", "--json", "--csv");
    private static final String DATABASE = """
            record(int64out, $(P)big) { field(VAL, 1798591337123456789) field(PINI, YES) }
            record(stringout, $(P)digits) { field(VAL, "007") field(PINI, YES) }
            record(stringout, $(P)word) { field(VAL, "NaN") field(PINI, YES) }
            record(stringout, $(P)row) { field(VAL, "a  INVALID  - b") field(PINI, YES) }
            record(lso, $(P)essay) { field(SIZV, 99) field(DOL, {const: "0123456789012345678901234567890123456789!"}) field(PINI, YES) }
            record(waveform, $(P)gaps) { field(FTVL, DOUBLE) field(NELM, 2) field(INP, [1, NaN]) field(PINI, YES) }
            record(waveform, $(P)blank) { field(FTVL, DOUBLE) field(NELM, 2) field(INP, [NaN, NaN]) field(PINI, YES) }
            record(waveform, $(P)words) { field(FTVL, STRING) field(NELM, 2) field(INP, ["NaN", "NaN"]) field(PINI, YES) }
            record(longout, $(P)count) { field(VAL, 1) field(PINI, YES) }
            record(ao, $(P)unset) {}
            record(ao, $(P)limited) { field(DRVL, -2) field(DRVH, 2) field(VAL, 1) field(PINI, YES) }
            record(waveform, $(P)floats) { field(FTVL, FLOAT) field(NELM, 2) field(INP, [1, 2]) field(PINI, YES) }
            record(bo, $(P)switch) { field(ZNAM, Off) field(ONAM, On) field(VAL, 0) field(PINI, YES) }
            """;

    private final Network network = Network.isolated();
    private final Ioc far;
    private final Ioc host;
    private final Client client = Client.on(network);

    SnapshotsTest() throws IOException {
        far = Ioc.builder()
                .network(network)
                .loadText(DATABASE.replace("$(P)", "far:"))
                .start();
        host = Ioc.builder()
                .network(network)
                .service("gather", Map.of("write", List.of("*")))
                .loadText(DATABASE.replace("$(P)", ""))
                .start();
    }

    @AfterEach
    void stop() {
        client.close();
        host.close();
        far.close();
    }

    private Run gather(String input, String words) {
        return Run.kicker(network.environment(), input, ("gather " + words + " --network local").split(" +"));
    }

    private void create(String type, String prefix, String members) {
        gather("", "create all --timeout 10 --type " + type + members.replaceAll("^| ", " " + prefix));
    }

    private String values() {
        return gather("", "get all --json").out().replaceAll("\"time(Spread)?\":[^,]*", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "pva://far:"})
    void aGatherOfAnyTypePutsBackEachValueInEachForm(String prefix) {
        create("any", prefix, "big digits word row essay gaps blank words");
        String before = values();
        assertThat(before).contains(":" + BIG, "\"007\"", "9!\"", "[1.0,\"NaN\"]");
        for (String form : FORMS) {
            String snapshot = gather("", "get all " + form).out();
            assertThat(gather("", "put all 1 a b c d [2] [3] [\"e\"]").err()).isEmpty();

            assertThat(gather(snapshot, "put all").err()).isEmpty();
            assertThat(values()).as(form).isEqualTo(before);
            assertThat(gather(snapshot, "diff - all")).isEqualTo(new Run(0, "0 of 8 members differ\n", ""));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "pva://far:", "ca://far:"})
    void aGatherOfDoublesRefusesWhatADoubleDoesNotHold(String prefix) {
        create("double", prefix, "big digits count");
        for (String form : FORMS) {
            Run put = gather(gather("", "get all " + form).out(), "put all");
            assertThat(put.status()).isOne();
            assertThat(put.err()).contains("2 of 3", "big (", "digits (");
        }
        assertThat(gather("", "put all NaN NaN 2.5").err()).contains("count (it holds no fraction");
        assertThat(gather("", "put all " + BIG + " NaN 2").err()).contains("would be rounded");
        String pva = prefix.isEmpty() ? "pva://" : "pva://far:";
        assertThat(client.get(pva + "big").asLong()).isEqualTo(BIG);
        assertThat(client.get(pva + "digits").asString()).isEqualTo("007");
        assertThat(client.get(pva + "count").asInt()).isOne();
    }

    @Test
    void aDiffListsWhatDiffersFromTheLiveValuesOrFromAnotherSnapshot(@TempDir Path folder) throws IOException {
        create("any", "", "count big limited");
        Path before = Files.writeString(
                folder.resolve("before"), gather("", "get all --csv").out());
        gather("", "put all 1 " + (BIG + 1) + " 1.1");

        Run live = gather("", "diff " + before + " all");
        assertThat(live.status()).isOne();
        assertThat(live.out())
                .containsPattern(
                        "big +" + BIG + " +" + (BIG + 1) + " +1.0\nlimited +1.0 +1.1 +0.1\n2 of 3 members differ");
        assertThat(gather("", "diff " + before + " all --only l* --tolerance 0.1")
                        .status())
                .isZero();
        assertThat(gather("name,value\ncount,1\nlimited,1\n", "diff " + before + " - --json")
                        .out())
                .isEqualTo("{\"compared\":3,\"differences\":[{\"name\":\"big\",\"first\":" + BIG
                        + ",\"second\":null}]}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ca://far:"})
    void aPartIsRestoredOnlyOnRequestAndADryRunWritesNothing(String prefix) {
        create("double", prefix, "count limited");
        String snapshot = gather("", "get all --csv").out();
        gather("", "put all 2 2");

        assertThat(gather(snapshot, "put all --dry-run").out())
                .containsPattern("count +2.0 +1.0 +-1.0")
                .contains("2 of 2 members would change");
        assertThat(gather(snapshot, "put all --only *conut").err()).contains("no member matches");
        String part = snapshot.replaceAll(".*count.*\n", "");
        assertThat(gather(part, "put all").err()).contains("has no value for");
        assertThat(client.get("pva://all").asDoubles()).containsExactly(2, 2);

        assertThat(gather(part, "put all --partial")).isEqualTo(new Run(0, "all: 1 member written\n", ""));
        assertThat(client.get("pva://all").asDoubles()).containsExactly(2, 1);
        gather("", "put all --only *limited 0");
        assertThat(gather(snapshot, "put all --only *count").status()).isZero();
        assertThat(client.get("pva://all").asDoubles()).containsExactly(1, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ca://far:"})
    void theReadBackNamesAMemberAtItsLimitAndNoneThatOnlyConvertsItsValue(String prefix) {
        create("any", prefix, "limited floats switch digits");

        Run put = gather("", "put all 5 [0.1,0.123456789012] On 12");
        assertThat(put.status()).isOne();
        assertThat(put.err()).contains("1 of 4 members did not take their value", "limited (holds 2.0, not 5)");
        assertThat(gather("", "put all 5 [1] Off a --no-read-back").status()).isZero();
    }

    @Test
    void whatChannelAccessRoundsOrCutsIsNotPutBack() {
        create("any", "ca://far:", "big essay digits");

        assertThat(gather(gather("", "get all").out(), "put all").err()).contains("2 of 3", "rounded", "cut");
        assertThat(client.get("pva://far:big").asLong()).isEqualTo(BIG);
        assertThat(client.get("pva://far:essay").asString()).endsWith("!");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--json", "--csv"})
    void anInvalidReadingIsWrittenOnlyByForce(String form) {
        create("double", "", "unset count");
        String snapshot = gather("", "get all " + form).out();
        gather("", "put all 5 6");

        Run put = gather(snapshot, "put all");
        assertThat(put.status()).isOne();
        assertThat(put.err()).contains("--force: unset");
        assertThat(client.get("pva://all").asDoubles()).containsExactly(5, 1);
        assertThat(gather(snapshot, "put all --force").status()).isZero();
        assertThat(client.get("unset").asDouble()).isZero();
    }
}
