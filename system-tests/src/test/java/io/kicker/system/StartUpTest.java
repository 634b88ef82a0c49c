package io.kicker.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.cli.internal.Main;
import io.kicker.network.Network;
import io.kicker.testing.TestIoc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A start takes as long as the classes that it loads, so these hold down which it does. */
class StartUpTest {
    private static final String DATABASE = "record(ai, x) { field(INP, 4) field(PINI, YES) }";
    private static final List<String> NOT_FOR_A_PLAIN_START = List.of(
            "com.fasterxml.",
            "org.jline.",
            "java.sql.",
            "org.sqlite.",
            "com.zaxxer.",
            "io.netty.handler.codec.http.",
            "io.netty.handler.ssl.",
            "org.openjdk.jmh.",
            "org.hipparchus.",
            "io.kicker.ioc.internal.hosting.http.",
            "io.kicker.services.finder.",
            "io.kicker.bench.",
            "io.kicker.cli.internal.model.RunCommand");

    @TempDir
    Path folder;

    @Test
    void getLoadsOnlyTheClient() throws Exception {
        try (var ioc = TestIoc.of(DATABASE).start()) {
            List<String> loaded =
                    classesLoadedBy(ioc.environment(), "x 4.0", "get", "--network=local", "-w", "60", "x");
            assertThat(loaded).contains("io.kicker.client.Client");
            assertThat(within(loaded, NOT_FOR_A_PLAIN_START)).isEmpty();
            assertThat(within(loaded, List.of("io.kicker.ioc.", "io.kicker.services.")))
                    .isEmpty();
        }
    }

    @Test
    void aPlainIocLoadsNoServicesLibraries() throws Exception {
        String file = Files.writeString(folder.resolve("x.db"), DATABASE).toString();
        List<String> loaded =
                classesLoadedBy(Network.isolated().environment(), "iocRun", "ioc", "--network=local", "-d", file);
        assertThat(loaded).contains("io.kicker.ioc.Ioc");
        assertThat(within(loaded, List.of("io.kicker.drivers.", "com.fazecast.", "com.digitalpetri.")))
                .as("of the drivers, only the plug-ins that name their commands")
                .isNotEmpty()
                .allMatch(name -> name.matches(".*Plugin(\\$.*)?"));
        assertThat(within(loaded, NOT_FOR_A_PLAIN_START)).isEmpty();
    }

    private static List<String> within(List<String> classes, List<String> packages) {
        return classes.stream()
                .filter(name -> packages.stream().anyMatch(name::startsWith))
                .toList();
    }

    private List<String> classesLoadedBy(Map<String, String> environment, String expected, String... arguments)
            throws IOException, InterruptedException {
        var command = Jvm.command(List.of("-Xlog:class+load:file=classes.log:none"), Main.class.getName(), arguments);
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains(expected);
        assertThat(process.waitFor()).isZero();
        return Files.readAllLines(folder.resolve("classes.log")).stream()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
    }
}
