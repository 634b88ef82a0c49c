package io.kicker.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Protocol;
import io.kicker.client.Client;
import io.kicker.network.Network;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;

/** {@code kicker ioc} in a JVM of its own, on loopback. Closing it checks that it lived, and leaked no buffer. */
final class ChildIoc implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Network network;
    private final Process process;
    private final PrintStream orders;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final Queue<String> log = new ConcurrentLinkedQueue<>();

    /** How one is to be started. */
    static final class Builder {
        private final Path directory;
        private final List<String> command = new ArrayList<>();
        private final List<String> arguments = new ArrayList<>(List.of("ioc", "-S", "--network", "local"));
        private String classPath = System.getProperty("java.class.path");
        private Network network = Network.isolated();

        Builder(Path directory, String database) throws IOException {
            this.directory = directory;
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            arguments.addAll(List.of(
                    "-d",
                    Files.writeString(directory.resolve("test.db"), database).toString()));
        }

        Builder smallHeap() {
            command.add("-Xmx256m");
            return this;
        }

        Builder watchForLeaks() {
            command.add("-Dio.netty.leakDetection.level=paranoid");
            command.add("-Dio.netty.leakDetection.targetRecords=0");
            return this;
        }

        Builder with(String variable, String value) {
            network = network.with(variable, value);
            return this;
        }

        Builder arguments(String... more) {
            arguments.addAll(List.of(more));
            return this;
        }

        /** It then runs from jars, as a release does: a class in a directory takes a descriptor to load. */
        Builder descriptors(int most) {
            command.addAll(0, List.of("sh", "-c", "ulimit -n " + most + " && exec \"$@\"", "sh"));
            var jars = new ArrayList<String>();
            for (String entry : classPath.split(File.pathSeparator, -1)) {
                jars.add(Files.isDirectory(Path.of(entry)) ? pack(entry, jars.size() + ".jar") : entry);
            }
            classPath = String.join(File.pathSeparator, jars);
            return this;
        }

        private String pack(String classes, String name) {
            String jar = directory.resolve(name).toString();
            ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
            assertThat(tool.run(System.out, System.err, "-c0Mf", jar, "-C", classes, "."))
                    .isZero();
            return jar;
        }

        ChildIoc start() throws IOException {
            command.addAll(List.of("-cp", classPath, ObservedMain.class.getName()));
            command.addAll(arguments);
            var launch = new ProcessBuilder(command).redirectErrorStream(true);
            launch.environment().putAll(network.environment());
            return new ChildIoc(network, launch.start());
        }
    }

    private ChildIoc(Network network, Process process) {
        this.network = network;
        this.process = process;
        orders = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
        var reader = new Thread(() -> process.inputReader().lines().forEach(this::hear));
        reader.setDaemon(true);
        reader.start();
        await().atMost(PATIENCE).until(() -> !process.isAlive() || log().contains("All initialization complete"));
        assertThat(process.isAlive()).as(this::log).isTrue();
    }

    private void hear(String line) {
        if (line.startsWith(ObservedMain.ANSWER)) {
            answers.add(line.substring(ObservedMain.ANSWER.length()));
        } else {
            log.add(line);
        }
    }

    InetSocketAddress address(Protocol protocol) {
        String port = network.variables().get("EPICS_" + protocol + "_SERVER_PORT");
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    }

    Client client() {
        return Client.builder(network).timeout(PATIENCE).build();
    }

    String log() {
        return String.join("\n", log);
    }

    void awaitLog(String text) {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(log()).contains(text));
    }

    Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    Vitals vitals() {
        return Vitals.decode(order("vitals"));
    }

    String order(String order) {
        orders.println(order);
        try {
            String answer = answers.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(answer).as(this::log).isNotNull();
            return answer;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        try {
            // Netty reports a leak at the first allocation after the collection that found it.
            vitals();
            try (var client = client()) {
                assertThat(client.list(address(Protocol.PVA))).isNotEmpty();
            }
            vitals();
            assertThat(log()).doesNotContain("LEAK:", "OutOfMemoryError", "NoClassDefFoundError", "\tat ");
        } finally {
            process.toHandle().destroyForcibly(); // which, unlike the process itself, leaves its output open
        }
    }
}
