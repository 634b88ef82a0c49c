package io.kicker.cli.internal.ioc;

import static io.kicker.cli.internal.Run.kicker;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Run;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoftIocFlagsTest {
    private static final String READY = "iocRun: All initialization complete";

    @TempDir
    Path directory;

    private Run ioc(String input, String... flags) {
        var environment = new HashMap<>(Network.isolated().environment());
        environment.put("EPICS_DB_INCLUDE_PATH", directory.toString());
        return kicker(
                environment,
                input,
                Stream.concat(Stream.of("ioc", "--network", "local"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    @Test
    void eachDatabaseTakesTheLastMacrosAndTheEndOfInputEndsTheIoc() throws IOException {
        write("a.db", "record(ai, \"$(P)$(N=0)\")");
        Run run = ioc("dbl\n", "-D", "softIoc.dbd", "-s", "-m", "P=a,N=1", "-d", "a.db", "-mP=b", "-d", "a.db");

        assertThat(run.out().lines()).containsExactly(READY, "a1", "b0");
        assertThat(run.status()).isZero();
    }

    @Test
    void withNothingToServeItWaitsForIocInit() throws IOException {
        write("a.db", "record(ai, a)");
        Run run = ioc("dbLoadRecords a.db\nwrong\niocInit\ndbl\nexit\ndbl\n");

        assertThat(run.out().lines()).containsExactly(READY, "a");
        assertThat(run.err()).contains("there is no command wrong");
    }

    @Test
    void theExitRecordGivesTheStatus() throws IOException {
        assertThat(ioc("", "-S", "-x", "t", write("ok.cmd", "iocInit\ndbpf t:exit 0"))
                        .status())
                .isZero();
        assertThat(ioc("", "-S", "-x", "t", write("bad.cmd", "iocInit\ndbpf t:exit 1")))
                .extracting(Run::status, Run::err)
                .containsExactly(1, "");
    }

    @Test
    void anUnknownCommandStopsTheStart() throws IOException {
        Run run = ioc("", "-S", write("st.cmd", "drvConfigure(1)\niocInit"));

        assertThat(run.err()).contains("st.cmd:1: there is no command drvConfigure", "--simulate");
        assertThat(run.out()).doesNotContain(READY);
        assertThat(run.status()).isEqualTo(1);
    }
}
