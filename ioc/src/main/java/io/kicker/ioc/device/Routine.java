package io.kicker.ioc.device;

import java.io.IOException;
import java.time.Duration;

/**
 * What a {@code sub} or {@code aSub} record calls, by the name in its SNAM or INAM. Like a {@link Device} it may block,
 * and if it throws or hangs only its own record alarms.
 */
@FunctionalInterface
public interface Routine {
    /**
     * Does the record's work.
     *
     * @return 0 for success. Below 0 the record takes the severity in its BRSV. An {@code aSub} shows the number in
     *     its VAL, and writes its outputs only if it is 0.
     */
    int run(RoutineCall call) throws IOException, InterruptedException;

    /** Promises that a call returns at once, so that it may run in the processing thread, under the record's lock. */
    default boolean neverBlocks() {
        return false;
    }

    /** How long a call may take before the record alarms and the call is interrupted. */
    default Duration timeout() {
        return Duration.ofMinutes(1);
    }
}
