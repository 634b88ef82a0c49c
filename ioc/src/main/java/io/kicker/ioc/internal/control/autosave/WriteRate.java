package io.kicker.ioc.internal.control.autosave;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a monitor set is written: once in its period. After a period without a change it may be written early a few
 * times, when the changes pause, so that an operator's next puts need not wait.
 */
final class WriteRate {
    private static final int EARLY_WRITES = 2;

    private final long period;
    private long written;
    private int earlyWrites = EARLY_WRITES;
    private @Nullable List<Object> previous;
    private boolean changing;

    WriteRate(Duration period, long now) {
        this.period = period.toNanos();
        written = now - this.period;
    }

    /** Whether it is worth reading the values. */
    boolean mayWrite(long now) {
        return earlyWrites > 0 || now - written >= period;
    }

    /** Takes the values of this tick, and says whether to write them. */
    boolean admits(List<Object> values, boolean unsaved, long now) {
        boolean periodIsOver = now - written >= period;
        boolean changedBefore = changing;
        changing = previous != null && !values.equals(previous);
        previous = values;
        if (!unsaved) {
            earlyWrites = periodIsOver ? EARLY_WRITES : earlyWrites;
            return false;
        } else if (!periodIsOver && changing && changedBefore) {
            return false;
        }
        earlyWrites -= periodIsOver ? 0 : 1;
        written = now;
        return true;
    }
}
