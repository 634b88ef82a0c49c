package io.kicker.ioc.device;

import io.kicker.pvdata.Array;
import java.time.Duration;
import java.util.Optional;

/**
 * The fields that one call of a {@link Routine} works on: A to U, VAL and, in an {@code aSub}, VALA to VALU. They are
 * copies, and what is set goes into the record when the routine returns.
 * Only Kicker implements this, and may add methods.
 */
public interface RoutineCall {
    String recordName();

    /** A field's value, or its first element. */
    double getDouble(String field);

    /** A field's value, or its first element, as text. */
    String getString(String field);

    /** A field's elements. */
    Array getArray(String field);

    /** Sets a field to a number, a string, an {@link Array} or a Java array, which is converted to the field's type. */
    void set(String field, Object value);

    /** Any of the record's fields, such as {@code HIHI}. It is no copy, so a change takes effect at once. */
    Optional<DeviceField> field(String name);

    /** The period of the record's SCAN, or zero if that is not periodic. */
    Duration scanPeriod();
}
