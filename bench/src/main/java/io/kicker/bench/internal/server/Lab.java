package io.kicker.bench.internal.server;

import io.kicker.ioc.internal.launch.IocMain;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The child processes and scratch files of one suite. One thread uses it, and any may close it. */
public final class Lab implements AutoCloseable {
    private static final int FIRST_JDK_THAT_WITHHOLDS_UNSAFE = 24;
    private static final String LARGEST_CA_MESSAGE = "16000000";

    private final Map<String, String> environment;
    private final Path folder;
    private final Map<Server, Target> targets = new HashMap<>();
    private final List<ChildProcess> children = new ArrayList<>();
    private final List<AutoCloseable> kept = new ArrayList<>();
    private boolean closed;

    /** {@code KICKER_JAVA_OPTS} in the environment adds flags for the JVMs that it starts. */
    public Lab(Map<String, String> environment) throws IOException {
        this.environment = environment;
        folder = Files.createTempDirectory("kicker-bench-");
    }

    /** For scratch files. It is removed with the lab. */
    public Path folder() {
        return folder;
    }

    /** Closes something with the lab. */
    public synchronized <T extends AutoCloseable> T keep(T resource) {
        kept.add(resource);
        return resource;
    }

    /** Starts the server, unless it has been started. */
    public Target target(Server server) {
        Target target = targets.get(server);
        if (target == null) {
            try {
                target = server.starter().start(this);
            } catch (IOException | UncheckedIOException e) {
                throw new ServerFailure("the server could not be started: " + e.getMessage(), e);
            }
            targets.put(server, target);
        }
        return target;
    }

    /** Starts Kicker's IOC with the {@link Database} behind a link model, and waits until it answers. */
    public Target kickerThrough(String link) throws IOException {
        return java(LinkedIocMain.class, Network.isolated(), List.of(link, database()))
                .awaitDatabase();
    }

    /** Starts Kicker's IOC with the {@link Database} and more of {@link IocMain}'s flags, and waits until it answers. */
    public Target kicker(List<String> arguments) throws IOException {
        var all = new ArrayList<>(List.of("--network", "local", "-S", "-d", database()));
        all.addAll(arguments);
        return java(IocMain.class, Network.isolated(), all).awaitDatabase();
    }

    /** Starts a shell command that takes softIoc's flags with the {@link Database}, and waits until it answers. */
    public Target ioc(String command) throws IOException {
        List<String> words = List.of("sh", "-c", command.strip() + " \"$@\"", "sh", "-S", "-d", database());
        return start(words, Network.isolated()).awaitDatabase();
    }

    /** Starts a class's {@code main} in a JVM of its own, with the network's variables. It does not wait. */
    public Target java(Class<?> main, Network network, List<String> arguments) throws IOException {
        var words = new ArrayList<String>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(List.of("-Dio.netty.leakDetection.level=disabled", "--enable-native-access=ALL-UNNAMED"));
        if (Runtime.version().feature() >= FIRST_JDK_THAT_WITHHOLDS_UNSAFE) {
            words.add("--sun-misc-unsafe-memory-access=allow");
        }
        Stream.of(environment.getOrDefault("KICKER_JAVA_OPTS", "").split("\\s+", -1))
                .filter(flag -> !flag.isEmpty())
                .forEach(words::add);
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        words.addAll(arguments);
        return start(words, network);
    }

    private synchronized Target start(List<String> command, Network network) throws IOException {
        if (closed) {
            throw new IOException("the run has been stopped");
        }
        var variables = new HashMap<>(network.environment());
        variables.put("EPICS_CA_MAX_ARRAY_BYTES", LARGEST_CA_MESSAGE);
        var child = new ChildProcess(command, variables);
        children.add(child);
        return new Target(network, child);
    }

    private String database() throws IOException {
        Path file = folder.resolve("bench.db");
        return (Files.exists(file) ? file : Files.writeString(file, Database.text())).toString();
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            children.forEach(ChildProcess::close);
            for (AutoCloseable resource : kept) {
                try {
                    resource.close();
                } catch (Exception e) {
                    LoggerFactory.getLogger(Lab.class).warn("Cannot close {}: {}", resource, e.toString());
                }
            }
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            } catch (IOException | UncheckedIOException e) {
                LoggerFactory.getLogger(Lab.class).warn("Cannot remove {}: {}", folder, e.toString());
            }
        }
    }
}
