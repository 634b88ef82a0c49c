package io.kicker.system.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** A running program, and what it has printed. */
final class Program {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Thread reader = new Thread(this::read, "program-output");
    private final StringBuilder output = new StringBuilder();
    private Consumer<String> lines = line -> output.append(line).append('\n');

    Program(ProcessBuilder builder) {
        try {
            process = builder.redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reader.setDaemon(true);
        reader.start();
    }

    static void until(Callable<Boolean> condition, Supplier<?> state) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(20))
                    .atMost(PATIENCE)
                    .until(condition);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("still waiting, with " + state.get(), e);
        }
    }

    private void read() {
        try {
            process.inputReader().lines().forEach(this::take);
        } catch (UncheckedIOException killed) {
            take(killed.toString());
        }
    }

    private synchronized void take(String line) {
        lines.accept(line);
    }

    /** Hands over the lines so far and all that follow, in place of keeping them. */
    synchronized void divert(Consumer<String> consumer) {
        output().lines().forEach(consumer);
        lines = consumer;
    }

    synchronized String output() {
        return output.toString();
    }

    long pid() {
        return process.pid();
    }

    Program await(String text) {
        until(() -> !reader.isAlive() || output().contains(text), this::output);
        assertThat(output()).contains(text);
        return this;
    }

    Program awaitServing() {
        return await("iocRun: All initialization complete");
    }

    int status() {
        until(() -> !reader.isAlive() && !process.isAlive(), this::output);
        return process.exitValue();
    }

    /** Waits for it to end well, and returns what it printed. */
    String succeed() {
        assertThat(status()).as(this::output).isZero();
        return output();
    }

    void signal(String name) {
        new Program(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid())).succeed();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
