package io.kicker.system.fuzz;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * What Jazzer calls. A fault is put among the findings, and the run goes on. Time is judged by the processor's, so
 * that a busy machine raises no false alarm.
 */
public final class JazzerEntry {
    static final String EXECUTIONS = "executions: ";

    private static final Duration HANG = Duration.ofSeconds(10);

    /** For a thread that waits, and so uses no processor time. */
    private static final int STUCK_SECONDS = 300;

    private static Target target;
    private static Findings findings;
    private static volatile long executions;
    private static volatile byte[] current;

    private JazzerEntry() {}

    /** Takes the target's name and the directory for findings. */
    public static void fuzzerInitialize(String[] arguments) {
        target = Targets.named(arguments[0]);
        findings = new Findings(Path.of(arguments[1]));
        target.seeds().forEach(JazzerEntry::run);
        var watch = new Watch(Thread.currentThread());
        var unused = Executors.newSingleThreadScheduledExecutor().scheduleWithFixedDelay(watch, 1, 1, TimeUnit.SECONDS);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        run(input);
    }

    /**
     * Runs {@linkplain Stretch stretched} inputs of a corpus until it is stopped. That is done without Jazzer, whose
     * hooks copy a string at each comparison and so make any long line look like a hang.
     *
     * @param arguments those of {@link #fuzzerInitialize}, and the corpus's directory
     */
    public static void main(String[] arguments) throws IOException {
        fuzzerInitialize(arguments);
        File[] corpus = new File(arguments[2]).listFiles(file -> file.length() > 0);
        var random = new Random();
        while (true) {
            run(Stretch.of(Files.readAllBytes(corpus[random.nextInt(corpus.length)].toPath()), random));
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one thread writes
    private static void run(byte[] input) {
        current = input;
        try {
            TargetRunner.run(target, input);
        } catch (Exception | AssertionError | StackOverflowError | OutOfMemoryError fault) {
            findings.add(input, fault);
        }
        executions++;
    }

    /** Reports progress, and ends the process if one input takes too long. */
    private static final class Watch implements Runnable {
        private final Thread fuzzer;
        private long seen = -1;
        private long usedThen;
        private int seconds;

        Watch(Thread fuzzer) {
            this.fuzzer = fuzzer;
        }

        @Override
        public void run() {
            long used = TargetRunner.THREADS.getThreadCpuTime(fuzzer.getId());
            if (executions != seen) {
                seen = executions;
                usedThen = used;
                seconds = 0;
                System.out.println(EXECUTIONS + seen);
            } else if (used - usedThen > HANG.toNanos() || ++seconds > STUCK_SECONDS) {
                var hang = new AssertionError("it hangs");
                hang.setStackTrace(fuzzer.getStackTrace());
                findings.add(current, hang);
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
