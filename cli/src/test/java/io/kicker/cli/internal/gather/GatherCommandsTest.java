package io.kicker.cli.internal.gather;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatherCommandsTest {
    private final Ioc ioc;

    GatherCommandsTest() throws IOException {
        ioc = Ioc.builder()
                .network(Network.isolated())
                .service("gather", Map.of())
                .loadText("""
                record(ao, a) { field(VAL, 0.30000000000000004) field(PINI, YES) }
                record(ao, "-b") { field(VAL, -2) field(PINI, YES) }
                record(ao, gap) { field(EGU, mm) field(PINI, YES) }
                record(stringout, text) { field(VAL, "=1,  \\"two\\"") field(PINI, YES) }
                record(waveform, trace) { field(FTVL, LONG) field(NELM, 3) field(INP, [1, 2]) field(PINI, YES) }
                """)
                .start();
    }

    @AfterEach
    void stop() {
        ioc.close();
    }

    private Run gather(String input, String words) {
        return Run.kicker(ioc.network().environment(), input, ("gather " + words + " --network local").split(" +"));
    }

    private String values(String name) {
        return gather("", "get " + name + " --json").out().replaceAll("\"time(Spread)?\":[^,]*", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--json", "--csv"})
    void whatGetPrintsPutRestores(String form) {
        assertThat(gather("\uFEFF# members\r\na\r\n-b, text\r\n\r\ntrace\r\n", "create all --type any")
                        .status())
                .isZero();
        String before = values("all");
        String snapshot = gather("", "get all " + form).out();
        assertThat(gather("", "put all 5 -6 other [7]").err()).isEmpty();
        assertThat(values("all")).contains("\"value\":-6.0", "\"value\":\"other\"", "\"value\":[7]");

        assertThat(gather(snapshot, "put all").out()).contains("4 members written");
        assertThat(values("all")).isEqualTo(before).contains("0.30000000000000004");
    }

    @Test
    void onlyTheTableEndsWithTheUnitsAndTheSpreadOfTheStamps() {
        gather("", "create one gap");
        assertThat(gather("", "get one").out().lines())
                .endsWith("# units: mm", "# spread of the time stamps: 0.000000 s");
        assertThat(gather("", "get one --csv").out()).doesNotContain("#");
    }

    @Test
    void aSpreadsheetsSnapshotIsMatchedByName() {
        gather("a -b", "create pair");
        assertThat(gather("Saved today;\r\n\r\nName;Value\r\n'-b;2,5\r\n;\r\na;1\r\n", "put pair")
                        .err())
                .isEmpty();
        assertThat(gather("", "get pair --csv").out()).contains("\na,1.0,", "\n'-b,2.5,");
    }

    @Test
    void aSnapshotOfOtherMembersWritesNothing() {
        gather("a -b", "create pair");
        Run run = gather("name,value\na,1\n", "put pair");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("no value for -b", "nothing was written");
    }

    @Test
    void aRenamedServiceIsReachedByItsName() throws IOException {
        try (Ioc renamed = Ioc.builder()
                .network(Network.isolated())
                .service("gather", Map.of("channel", List.of("SR:gather")))
                .start()) {
            String[] words = "gather list --json --gather-channel SR:gather --network local".split(" ");
            assertThat(Run.kicker(renamed.network().environment(), "", words).out())
                    .isEqualTo("[]\n");
        }
    }

    @Test
    void gathersAreListedMonitoredAndDeleted() {
        gather("", "create one a");
        assertThat(gather("", "list --json").out()).contains("\"name\":\"one\"", "\"members\":1");
        assertThat(gather("", "monitor one --count 1").out()).contains("0.30000000000000004");
        assertThat(gather("", "delete one").status()).isZero();
        assertThat(gather("", "list --json").out()).isEqualTo("[]\n");
    }
}
