package io.kicker.ioc.internal.record.engine;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few steps in a row, which the JIT compiles as one method. This class is only a template: {@link StepRunner} defines
 * a hidden copy of it for each block of a type's steps. In a copy the steps are constants, so each call has one target.
 */
final class InlinedSteps implements Step {
    /** With fewer, the JIT would inline {@link #run} in its caller, and have no budget left for the steps. */
    static final int SIZE = 12;

    private static final Block BLOCK = block();
    private static final int FIRST = BLOCK.first();
    private static final @Nullable Step STEP_0 = BLOCK.step(0);
    private static final @Nullable Step STEP_1 = BLOCK.step(1);
    private static final @Nullable Step STEP_2 = BLOCK.step(2);
    private static final @Nullable Step STEP_3 = BLOCK.step(3);
    private static final @Nullable Step STEP_4 = BLOCK.step(4);
    private static final @Nullable Step STEP_5 = BLOCK.step(5);
    private static final @Nullable Step STEP_6 = BLOCK.step(6);
    private static final @Nullable Step STEP_7 = BLOCK.step(7);
    private static final @Nullable Step STEP_8 = BLOCK.step(8);
    private static final @Nullable Step STEP_9 = BLOCK.step(9);
    private static final @Nullable Step STEP_10 = BLOCK.step(10);
    private static final @Nullable Step STEP_11 = BLOCK.step(11);

    /** What a copy is given. */
    record Block(List<Step> all, int first) {
        /** Null after the type's last step. */
        @Nullable
        Step step(int place) {
            return first + place < all.size() ? all.get(first + place) : null;
        }
    }

    private static Block block() {
        try {
            return MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Block.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("a class cannot read its own data", e);
        }
    }

    /** A loop or a helper would make these calls one again, with many targets. */
    @Override
    public void run(DbRecord record) {
        Processor processor = record.processor;
        if (STEP_0 != null && processor.beginStep(FIRST)) {
            STEP_0.run(record);
            processor.endStep();
        }
        if (STEP_1 != null && processor.beginStep(FIRST + 1)) {
            STEP_1.run(record);
            processor.endStep();
        }
        if (STEP_2 != null && processor.beginStep(FIRST + 2)) {
            STEP_2.run(record);
            processor.endStep();
        }
        if (STEP_3 != null && processor.beginStep(FIRST + 3)) {
            STEP_3.run(record);
            processor.endStep();
        }
        if (STEP_4 != null && processor.beginStep(FIRST + 4)) {
            STEP_4.run(record);
            processor.endStep();
        }
        if (STEP_5 != null && processor.beginStep(FIRST + 5)) {
            STEP_5.run(record);
            processor.endStep();
        }
        if (STEP_6 != null && processor.beginStep(FIRST + 6)) {
            STEP_6.run(record);
            processor.endStep();
        }
        if (STEP_7 != null && processor.beginStep(FIRST + 7)) {
            STEP_7.run(record);
            processor.endStep();
        }
        if (STEP_8 != null && processor.beginStep(FIRST + 8)) {
            STEP_8.run(record);
            processor.endStep();
        }
        if (STEP_9 != null && processor.beginStep(FIRST + 9)) {
            STEP_9.run(record);
            processor.endStep();
        }
        if (STEP_10 != null && processor.beginStep(FIRST + 10)) {
            STEP_10.run(record);
            processor.endStep();
        }
        if (STEP_11 != null && processor.beginStep(FIRST + 11)) {
            STEP_11.run(record);
            processor.endStep();
        }
    }
}
