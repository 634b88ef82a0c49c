package io.kicker.bench.internal.server;

import io.kicker.text.Printable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program that ends, with all that it started, when it is closed or this JVM ends in any way. */
final class ChildProcess implements AutoCloseable {
    private static final int KEPT_OUTPUT = 1 << 16;
    private static final int TAIL_CHARACTERS = 160;
    private static final Duration ENDING = Duration.ofSeconds(5);

    /**
     * Gives the program a session of its own, which Ctrl-C does not reach. Real-time priority is denied, since EPICS
     * Base takes it if it can, which would make its figures depend on who ran the test.
     */
    private static final String CONFINE = """
            ulimit -r 0 2>/dev/null
            if setpriv --bounding-set -sys_nice true 2>/dev/null; then set -- setpriv --bounding-set -sys_nice "$@"; fi
            if command -v setsid >/dev/null; then set -- setsid "$@"; fi
            exec "$@"
            """;

    /** Kills the process group when standard input closes. Only this JVM holds that pipe, so it closes when the JVM ends. */
    private static final String SUPERVISE = """
            exec 3<&0
            (read -r unused <&3; kill -s KILL -- -$$ || kill -s KILL $$) >/dev/null 2>&1 &
            exec "$@"
            """;

    private final Process process;
    private final Thread reader;
    private final StringBuilder output = new StringBuilder();

    ChildProcess(List<String> command, Map<String, String> environment) throws IOException {
        var words = new ArrayList<String>();
        if (!System.getProperty("os.name").startsWith("Windows")) {
            words.addAll(List.of("sh", "-c", CONFINE, "sh", "sh", "-c", SUPERVISE, "sh"));
        }
        words.addAll(command);
        var builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.matches("EPICS_(CA|PVA|IOC_).*"));
        builder.environment().putAll(environment);
        process = builder.start();
        reader = new Thread(this::collectOutput, "bench-output-" + process.pid());
        reader.setDaemon(true);
        reader.start();
    }

    private void collectOutput() {
        var chunk = new char[1024];
        try (Reader in = new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8)) {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                append(new String(chunk, 0, count));
            }
        } catch (IOException e) {
            append(e.toString());
        }
    }

    private synchronized void append(String text) {
        output.append(text).delete(0, Math.max(0, output.length() - KEPT_OUTPUT));
    }

    /** The end of the output, to append to a message. */
    synchronized String outputTail() {
        String all = output.toString().strip().replaceAll("\\s+", " ");
        return all.isEmpty()
                ? ""
                : "; it last said: " + Printable.of(all.substring(Math.max(0, all.length() - TAIL_CHARACTERS)));
    }

    void checkAlive() {
        if (!process.isAlive()) {
            awaitEnd(ENDING);
            throw new ServerFailure("the server ended with status " + process.exitValue() + outputTail());
        }
    }

    /** Waits for it to end with status 0, and returns its output. */
    String awaitSuccess(Duration timeout) {
        if (!awaitEnd(timeout)) {
            close();
            throw new ServerFailure("the program did not end in " + timeout.toSeconds() + " s" + outputTail());
        }
        if (process.exitValue() != 0) {
            throw new ServerFailure("the program ended with status " + process.exitValue() + outputTail());
        }
        return output();
    }

    /** The last 64 kB of it. */
    synchronized String output() {
        return output.toString();
    }

    List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
    }

    @Override
    public void close() {
        processes().forEach(ProcessHandle::destroyForcibly);
        awaitEnd(ENDING);
    }

    /** Whether it has ended in time. If so, its last output has been read too. */
    private boolean awaitEnd(Duration timeout) {
        try {
            if (process.waitFor(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                reader.join(1000);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !process.isAlive();
    }
}
