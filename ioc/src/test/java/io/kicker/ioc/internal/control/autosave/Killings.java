package io.kicker.ioc.internal.control.autosave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts a {@link RestlessIoc} again and again, ends it with SIGKILL, and checks what the next one restores. */
final class Killings {
    private final Path directory;

    /** When the last IOC printed each number. */
    private final NavigableMap<Long, Long> printedAt = new TreeMap<>();

    private volatile long killedAt;
    private boolean savedEachNumber;
    private long floor;
    private int inMidWrite;
    private Duration worstLoss = Duration.ZERO;

    Killings(Path directory) {
        this.directory = directory;
    }

    /** Checks what the last round left, and then kills an IOC some time after its first change. */
    void round(boolean savesEachNumber, int millis) throws IOException, InterruptedException {
        Process ioc = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RestlessIoc.class.getName(),
                        directory.toString(),
                        Boolean.toString(savesEachNumber))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader out = ioc.inputReader()) {
            String[] range = Objects.requireNonNull(out.readLine(), "the IOC did not start")
                    .split(" ", 2);
            check(Long.parseLong(range[0]), Long.parseLong(range[1]));
            printedAt.clear();
            savedEachNumber = savesEachNumber;
            for (String line = out.readLine(); line != null; line = out.readLine()) {
                if (printedAt.isEmpty()) {
                    CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS)
                            .execute(() -> {
                                killedAt = System.nanoTime();
                                ioc.toHandle().destroyForcibly();
                            });
                }
                printedAt.put(Long.valueOf(line), System.nanoTime());
            }
            assertThat(ioc.waitFor()).as("the status after SIGKILL").isEqualTo(137);
        } finally {
            ioc.destroyForcibly().waitFor();
        }
        try (Stream<Path> files = Files.list(directory)) {
            var names = files.map(Path::toString).toList();
            assertThat(names).as("damaged files").noneMatch(name -> name.contains("_RBAD_"));
            inMidWrite += names.stream().anyMatch(name -> name.matches(".*\\.savB?\\.tmp")) ? 1 : 0;
        }
    }

    /** A record that was not restored would be 0. Two numbers may be mixed, since a save can fall between two puts. */
    private void check(long least, long greatest) {
        assertThat(least).as("the oldest value restored").isGreaterThanOrEqualTo(floor);
        floor = least;
        if (printedAt.isEmpty()) {
            return;
        }
        assertThat(greatest).as("the newest value restored").isLessThanOrEqualTo(printedAt.lastKey() + 1);
        var firstLost = printedAt.higherEntry(least);
        if (savedEachNumber) {
            assertThat(firstLost).as("a change that was saved, and is lost").isNull();
        } else if (firstLost != null && killedAt - firstLost.getValue() > worstLoss.toNanos()) {
            worstLoss = Duration.ofNanos(killedAt - firstLost.getValue());
        }
    }

    /** How many kills left a half-written file behind. */
    int inMidWrite() {
        return inMidWrite;
    }

    /** The age, at its IOC's death, of the oldest change that was lost. */
    Duration worstLoss() {
        return worstLoss;
    }
}
