package io.kicker.bench.internal.run;

import java.time.Duration;

/** Hears how far a run has come, before each turn. */
@FunctionalInterface
public interface Progress {
    /** {@code done} runs from 0 to 1. */
    void update(String doing, double done, Duration left);
}
