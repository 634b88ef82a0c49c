package io.kicker.bench.internal.clients;

import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.server.Workspace;
import io.kicker.network.Network;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** EPICS Base's client library, which a few lines of Python call. */
final class Libca {
    /** The ending of the names that no server has. */
    static final String MISSING = ":missing";

    private static final String SCRIPT = "libca-search.py";
    private static final Pattern OUTCOME = Pattern.compile("(\\d+) connected in ([\\d.]+) s");

    private Libca() {}

    static SearchTime search(List<String> names, Workspace workspace, Network network, Duration limit)
            throws IOException {
        Path library =
                library().orElseThrow(() -> new Unavailable("libca was not found; put EPICS Base's caget on the PATH"));
        Path python = onPath("python3")
                .orElseThrow(() -> new Unavailable("libca is called from python3, which is not on the PATH"));
        Path list = Files.write(workspace.folder().resolve("searched.txt"), names);
        String seconds = Long.toString(limit.toSeconds());
        List<String> command =
                List.of(python.toString(), "-I", "-c", script(), library.toString(), list.toString(), MISSING, seconds);
        Matcher said = OUTCOME.matcher(workspace.run(command, network));
        if (!said.find()) {
            throw new IOException("the script that calls libca gave no time");
        }
        return new SearchTime(Long.parseLong(said.group(1)), Double.parseDouble(said.group(2)));
    }

    private static String script() throws IOException {
        try (InputStream in = Objects.requireNonNull(Libca.class.getResourceAsStream(SCRIPT), SCRIPT)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** Base keeps {@code bin/ARCH/caget} and {@code lib/ARCH/libca.so} side by side. */
    private static Optional<Path> library() throws IOException {
        Optional<Path> caget = onPath("caget");
        if (caget.isEmpty()) {
            return Optional.empty();
        }
        Path programs = caget.get().toRealPath().resolveSibling("");
        return Optional.of(programs.resolve("../../lib")
                        .resolve(programs.getFileName())
                        .resolve(System.mapLibraryName("ca")))
                .filter(Files::exists);
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
