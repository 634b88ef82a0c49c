package io.kicker.ioc.internal.record.engine;

import org.jspecify.annotations.Nullable;

/** A place in each record of a type for an object that is no field, such as a timer. It starts empty. */
public final class Slot<T> {
    private final int index;

    Slot(int index) {
        this.index = index;
    }

    @SuppressWarnings("unchecked") // only set() writes to this place
    public @Nullable T get(DbRecord record) {
        return (T) record.objects[index];
    }

    public void set(DbRecord record, @Nullable T value) {
        record.assertLocked();
        record.objects[index] = value;
    }
}
