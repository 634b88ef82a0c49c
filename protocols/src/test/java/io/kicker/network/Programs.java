package io.kicker.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Runs other EPICS programs, one at a time, confined to a test's network. */
public final class Programs {
    private final Map<String, String> environment;
    private final Path output;

    public Programs(Network network, Path folder) {
        environment = new HashMap<>(network.environment());
        output = folder.resolve("output");
    }

    /** Changes a variable for the programs that start from now on. */
    public void set(String variable, String value) {
        environment.put(variable, value);
    }

    /** The caller ends the process. */
    public Process start(String... command) throws IOException {
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("EPICS_CA") || name.startsWith("EPICS_PVA"));
        builder.environment().putAll(environment);
        return builder.start();
    }

    /** What the last program has printed so far. */
    public String output() throws IOException {
        return Files.readString(output);
    }

    /** Runs a program that must succeed, and returns what it printed. */
    public String run(String... command) throws IOException, InterruptedException {
        Process process = start(command);
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("ended").isTrue();
            assertThat(process.exitValue()).as(output()).isZero();
            return output().strip();
        } finally {
            process.destroyForcibly();
        }
    }

    public String python(String script) throws IOException, InterruptedException {
        return run(
                Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set"),
                "-c",
                script);
    }
}
