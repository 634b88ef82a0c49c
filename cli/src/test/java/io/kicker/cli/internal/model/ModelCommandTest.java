package io.kicker.cli.internal.model;

import static io.kicker.cli.internal.Run.kicker;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kicker.cli.internal.Run;
import io.kicker.network.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelCommandTest {
    @TempDir
    Path folder;

    private Run model(String line) {
        var words = ("model " + line).split(" ", -1);
        for (int i = 0; i < words.length; i++) {
            words[i] = words[i].replace("TMP", folder.toString());
        }
        return kicker(words);
    }

    private JsonNode json(String line) throws IOException {
        Run run = model(line + " --json");
        assertThat(run.status()).as(run.err()).isZero();
        return new ObjectMapper().readTree(run.out());
    }

    @Test
    void runPrintsNumbersByNameOrNamesTheLimit() throws IOException {
        JsonNode metrics = json("run fnp bisync users=12");
        assertThat(metrics).allMatch(JsonNode::isNumber);
        assertThat(metrics.get("throughput").asDouble()).isCloseTo(11.3, withinPercentage(2));
        assertThat(model("run fnp bisync users=12").out()).contains("Limited by fnp");
        assertThat(model("run fnp bisync users=2").out()).contains("Nothing is saturated");
    }

    @Test
    void aWrongArgumentIsAWrongUseAndListsTheValidOnes() {
        assertUsage("run fnp bisync users=-1", "users (2 to 1000)");
        assertUsage("run fnp bisync user=4", "block_chars (1 to 100000)");
        assertUsage("run fnp batch", "interactive, output, bisync, traffic");
        assertUsage("run pdp traffic", "vax, vsystem, fnp, dxu");
        assertUsage("sweep fnp bisync users=4", "as a range or list");
    }

    @Test
    void aSettingThatTheScenarioDoesNotTakeIsPointedOut() {
        assertThat(model("run fnp,lines=bisync,baud=9600 output users=1").err().lines())
                .containsExactly("lines has no effect on output; the scenario traffic takes it");
        assertThat(model("sweep fnp,lines=bisync output users=1,2").err()).contains("lines has no effect");
        assertThat(model("run fnp,lines=bisync traffic").err()).isEmpty();
    }

    private void assertUsage(String line, String message) {
        Run run = model(line);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message);
    }

    @Test
    void sweepPlotsAndMarksTheKnee() throws IOException {
        assertThat(model("sweep fnp bisync users=2..20 --points 10").out()).contains(" K", "knee (K) is at users=12");
        assertThat(json("sweep fnp bisync users=2,12,20").get("knee").asInt()).isEqualTo(12);
    }

    @Test
    void validateFailsAModelThatMissesItsGate() throws IOException {
        assertThat(json("validate vsystem").get(0).get("rows")).hasSize(30);
        Run wrong = model("validate vsystem,message_ms=3");
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.out()).contains("MISSES");
    }

    @Test
    void whatFitWritesTheOtherCommandsTake() throws IOException {
        Files.writeString(folder.resolve("site.csv"), """
                scenario,parameters,metric,value,unit
                traffic,reply_bytes=24,round_trip,12.4,ms
                traffic,reply_bytes=100,round_trip,12.4,ms
                traffic,reply_bytes=200,round_trip,12.4,ms
                """);
        assertThat(model("fit wan TMP/site.csv --vary latency_ms --out TMP/site.link")
                        .out())
                .contains("Rows held back: 1");
        assertThat(json("run TMP/site.link traffic").get("round_trip").asDouble())
                .isCloseTo(12.4, withinPercentage(1));
        assertThat(model("validate TMP/site.link --data TMP/site.csv").status()).isZero();
        assertThat(model("show TMP/site.link").out()).containsPattern("latency_ms = [56]");
    }

    @Test
    void theExampleModelBuildsAndLoads() throws IOException {
        Path sources = Path.of("../examples/can-bridge/src/main");
        String classes = folder.resolve("classes").toString();
        tool(
                "javac",
                "-cp",
                System.getProperty("java.class.path"),
                "-proc:none",
                "-d",
                classes,
                sources.resolve("java/org/example/can/CanBridge.java").toString());
        String jar = folder.resolve("can-bridge.jar").toString();
        tool(
                "jar",
                "cf",
                jar,
                "-C",
                classes,
                ".",
                "-C",
                sources.resolve("resources").toString(),
                ".");

        assertThat(model("list").out()).doesNotContain("CAN bus");
        assertThat(model("list --plugins TMP").out()).contains("CAN bus");
        // Five frames of 111 bits at 125 kb/s, and the bridge twice.
        assertThat(json("run can traffic kbit_s=125 --plugins TMP")
                        .get("round_trip")
                        .asDouble())
                .isCloseTo(5 * 111 / 125.0 + 0.4, withinPercentage(0.1));
        var environment = Network.isolated().environment();
        Run ioc = kicker(environment, "", "ioc", "--network", "local", "--link", "can", "--plugins", folder.toString());
        assertThat(ioc.status()).as(ioc.err()).isZero();
    }

    private static void tool(String name, String... args) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
                .isZero();
    }
}
