package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.client.Pv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A physicist's work on the demo's ring. */
class OrbitTest {
    private static final Path PAGE = Path.of(Files.exists(Path.of("docs")) ? "." : "..", "docs", "gather.md");
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```python\\R(.*?)^```");
    private static final Options NEXT = Options.DEFAULT.withRequest("record[next=1,timeout=60]");

    /** Ten times the noise of the difference of two readings, and a hundredth of what the kick does. */
    private static final double SAME_MM = 0.007;

    /** Follows the manual's example, and compares what it measured with the textbook's formula. */
    private static final String CHECK = """
            lattice = pva.get("SR:Lattice").value
            s = pva.rpc("cfService:query", uri(_query=CORRECTORS, _sort="sEnd", _typed="true")).value.sEnd
            tune, ring = 33.22, 792
            beta, phase = 12 + 8 * np.cos(np.pi * 180 * s / ring), 2 * np.pi * tune * s / ring
            theory = (np.sqrt(np.outer(lattice.betaX, beta)) / (2 * np.sin(np.pi * tune))
                      * np.cos(abs(np.subtract.outer(lattice.phaseX, phase)) - np.pi * tune))
            assert theory.shape == response.shape == (180, 30) and abs(theory).max() > 5
            assert abs(response - theory).max() < 0.1, abs(response - theory).max()
            assert after.std() < before.std() / 2
            print("agrees within", abs(response - theory).max())
            """;

    @Test
    void tenThousandGetsNeverMixTwoOrbitsWhileACorrectorToggles() throws IOException {
        try (var demo = new Demo("--http=0");
                Client client =
                        Client.builder(demo.network).timeout(Demo.PATIENCE).build()) {
            client.call(
                    "gather",
                    Map.of(
                            "op",
                            "create",
                            "name",
                            "orbit",
                            "query",
                            "elemType=BPM elemField=x",
                            "align",
                            "time",
                            "timeout",
                            30));
            Pv orbit = client.pv("pva://orbit");
            List<double[]> orbits = List.of(steer(client, 0), steer(client, 0.1));
            var toggling = new AtomicBoolean(true);
            var toggler = CompletableFuture.runAsync(
                    () -> {
                        for (int step = 0; toggling.get(); step++) {
                            assertThat(isSame(steer(client, 0.1 * (step % 2)), orbits.get(step % 2)))
                                    .isTrue();
                        }
                    },
                    task -> new Thread(task).start());
            int changes = 0;
            try {
                boolean wasKicked = true;
                for (int get = 0; get < 10_000; get++) {
                    double[] got = orbit.get().asDoubles();
                    boolean kicked = isSame(got, orbits.get(1));
                    assertThat(isSame(got, orbits.get(0)))
                            .as("get %d is one of the two orbits", get)
                            .isNotEqualTo(kicked);
                    changes += kicked == wasKicked ? 0 : 1;
                    wasKicked = kicked;
                }
            } finally {
                toggling.set(false);
            }
            toggler.join();
            assertThat(changes).isGreaterThan(5);
        }
    }

    private static double[] steer(Client client, double kick) {
        client.put("SR:C01:HCOR1:SP", kick, Options.DEFAULT.withCompletion());
        return client.get("pva://orbit", NEXT).asDoubles();
    }

    private static boolean isSame(double[] one, double[] other) {
        return IntStream.range(0, 180).allMatch(bpm -> Math.abs(one[bpm] - other[bpm]) < SAME_MM);
    }

    @Test
    @Tag("peers")
    void theManualsPythonExampleMeasuresTheTrueResponseAndCorrectsTheOrbit(@TempDir Path folder) throws Exception {
        String example = EXAMPLE.matcher(Files.readString(PAGE))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        assertThat(example).doesNotContain("sleep");
        Path output = folder.resolve("output.txt");
        try (var demo = new Demo("--http=0")) {
            String python = Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON");
            var builder = new ProcessBuilder(python, "-c", example + CHECK)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().putAll(demo.network.environment());
            Process process = builder.start();
            try {
                assertThat(process.waitFor(Demo.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .isTrue();
            } finally {
                process.destroyForcibly();
            }
            assertThat(process.exitValue()).as(Files.readString(output)).isZero();
            assertThat(output).content().contains("agrees within");
        }
    }
}
