package io.kicker.ioc.internal.record.part;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.time.Clock;

/** A timer in each record of a type. */
public record RecordTimer(Slot<Clock.Timer> slot) {
    /** Runs a step under the lock after a delay, in place of any that was to run. */
    public void start(DbRecord record, double seconds, Step step) {
        cancel(record);
        slot.set(record, record.after(seconds, () -> record.locked(step)));
    }

    /** Whether it has been started since it was last cancelled. */
    public boolean isStarted(DbRecord record) {
        return slot.get(record) != null;
    }

    public void cancel(DbRecord record) {
        Clock.Timer timer = slot.get(record);
        if (timer != null) {
            timer.cancel();
            slot.set(record, null);
        }
    }
}
