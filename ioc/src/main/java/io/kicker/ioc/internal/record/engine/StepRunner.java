package io.kicker.ioc.internal.record.engine;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Runs the steps of one type, on any thread. At first it calls them one by one, which takes nothing to set up. A type
 * that turns out to be busy gets {@link InlinedSteps} of its own.
 */
final class StepRunner {
    /** By then the calls have cost about as much as defining the classes does. */
    private static final int STEPS_BEFORE_INLINING = 200_000;

    private final Step[] steps;
    private volatile Step @Nullable [] blocks;

    /** Threads may lose each other's counts, which only puts the change off. */
    private int stepsRun;

    StepRunner(List<Step> steps) {
        this.steps = steps.toArray(Step[]::new);
    }

    int length() {
        return steps.length;
    }

    /** Runs the record's next step, and perhaps some of those that follow it. */
    void run(DbRecord record, int next) {
        Step[] inlined = blocks;
        if (inlined != null) {
            inlined[next / InlinedSteps.SIZE].run(record);
        } else if (record.processor.beginStep(next)) {
            steps[next].run(record);
            record.processor.endStep();
            if (++stepsRun == STEPS_BEFORE_INLINING) {
                inlineElsewhere();
            }
        }
    }

    /** It reads a file and defines classes, for which neither a scan nor an event loop should wait. */
    private void inlineElsewhere() {
        try {
            var thread = new Thread(this::inline, "kicker-inliner");
            thread.setDaemon(true);
            thread.start();
        } catch (OutOfMemoryError noThread) {
            stepsRun = 0;
        }
    }

    /** The steps go on one by one if the class cannot be read, as when the jar has been replaced. */
    private void inline() {
        try (InputStream file = StepRunner.class.getResourceAsStream("InlinedSteps.class")) {
            byte[] template = Objects.requireNonNull(file).readAllBytes();
            var copies = new Step[(steps.length - 1) / InlinedSteps.SIZE + 1];
            for (int i = 0; i < copies.length; i++) {
                copies[i] = (Step) MethodHandles.lookup()
                        .defineHiddenClassWithClassData(
                                template, new InlinedSteps.Block(List.of(steps), i * InlinedSteps.SIZE), true)
                        .lookupClass()
                        .getDeclaredConstructor()
                        .newInstance();
            }
            blocks = copies;
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(StepRunner.class).warn("Records will be processed a little more slowly", e);
        }
    }
}
