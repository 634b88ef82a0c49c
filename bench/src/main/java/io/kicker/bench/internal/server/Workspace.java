package io.kicker.bench.internal.server;

import io.kicker.network.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The child processes and scratch files of one suite. One thread uses it, and any may close it. */
public final class Workspace implements AutoCloseable {

    private static final String LARGEST_CA_MESSAGE = "16000000";

    private final Launch launch;
    private final Placement placement;
    private final Path folder;
    private final Map<List<String>, RunningServer> firstOfCommand = new HashMap<>();
    private final Map<MeasuredServer, RunningServer> targets = new HashMap<>();

    private final List<AutoCloseable> kept = new ArrayList<>();
    private boolean closed;

    public Workspace(Launch launch) throws IOException {
        this(launch, Placement.UNPINNED);
    }

    /** The placement holds for this JVM too, until the workspace is closed. */
    public Workspace(Launch launch, Placement placement) throws IOException {
        this.launch = launch;
        this.placement = placement;
        kept.add(placement.pinClient());
        folder = Files.createTempDirectory("kicker-bench-");
    }

    public Launch launch() {
        return launch;
    }

    /** For scratch files. It is removed with the workspace. */
    public Path folder() {
        return folder;
    }

    /** Closes something with the workspace. */
    public synchronized <T extends AutoCloseable> T keep(T resource) {
        kept.add(resource);
        return resource;
    }

    /** Starts the server, unless it has been started. */
    public RunningServer target(MeasuredServer server) {
        RunningServer target = targets.get(server);
        if (target == null) {
            try {
                target = server.starter().start(this);
            } catch (IOException | UncheckedIOException | SQLException e) {
                throw new ServerFailure("the server could not be started: " + e.getMessage(), e);
            }
            targets.put(server, target);
        }
        return target;
    }

    /** Starts a command that takes softIoc's flags with the {@link BenchDatabase}, and waits until it answers. */
    RunningServer ioc(List<String> command) throws IOException {
        return startIoc(command, file("bench.db", Stream.of(BenchDatabase.text())))
                .awaitDatabase();
    }

    /** Starts a command that takes softIoc's flags, on ports of its own. It does not wait. */
    public RunningServer startIoc(List<String> command, Path database) throws IOException {
        return startIoc(command, "-S", "-d", database.toString());
    }

    /** The same with a start-up script. */
    public RunningServer startScript(List<String> command, Path script) throws IOException {
        return startIoc(command, "-S", script.toString());
    }

    private RunningServer startIoc(List<String> command, String... flags) throws IOException {
        RunningServer ioc = start(Launch.plus(command, flags), Network.isolated());
        firstOfCommand.putIfAbsent(command, ioc);
        return ioc;
    }

    /** The version of the IOC that this command has started here; empty if it has started none, or that does not tell. */
    public String versionOf(List<String> command) {
        return Optional.ofNullable(firstOfCommand.get(command))
                .map(RunningServer::version)
                .orElse("");
    }

    /** Starts a server's command with the network's variables. It does not wait. */
    public RunningServer start(List<String> command, Network network) throws IOException {
        return new RunningServer(network, spawn(placement.onServerCore(command), network), placement);
    }

    /** Runs a client's command with the network's variables until it ends with status 0, and returns its output. */
    public String run(List<String> command, Network network) throws IOException {
        return spawn(command, network).awaitSuccess(RunningServer.CHILD_START);
    }

    private synchronized ChildProcess spawn(List<String> command, Network network) throws IOException {
        if (closed) {
            throw new IOException("the run has been stopped");
        }
        var variables = new HashMap<>(network.environment());
        variables.put("EPICS_CA_MAX_ARRAY_BYTES", LARGEST_CA_MESSAGE);
        // Or Base leaves its shell's history in the user's folder.
        variables.put("EPICS_IOCSH_HISTFILE", folder.resolve("history").toString());
        return keep(new ChildProcess(command, variables));
    }

    /** A scratch file, which is written only the first time that it is asked for. */
    public Path file(String name, Stream<String> lines) throws IOException {
        Path file = folder.resolve(name);
        return Files.exists(file) ? file : Files.write(file, lines.toList());
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;

            for (AutoCloseable resource : kept) {
                try {
                    resource.close();
                } catch (Exception e) {
                    LoggerFactory.getLogger(Workspace.class).warn("Cannot close {}: {}", resource, e.toString());
                }
            }
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            } catch (IOException | UncheckedIOException e) {
                LoggerFactory.getLogger(Workspace.class).warn("Cannot remove {}: {}", folder, e.toString());
            }
        }
    }
}
