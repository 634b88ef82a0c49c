package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.shared.Conversions;
import java.util.List;

/** The labels of an enumeration: a fixed menu, or the names that a record gives its own states. */
@FunctionalInterface
public interface Choices {
    List<String> labels(DbRecord record);

    /** The label of any value, also of one that {@link #labels} leaves out. */
    default String label(DbRecord record, int index) {
        return Conversions.label(index, labels(record));
    }

    /** The value for a label, or for the number of one. */
    default int indexOf(DbRecord record, String text) {
        return Conversions.toIndex(text, labels(record));
    }

    /** Whether the field is an enumeration at all, rather than a plain number. */
    default boolean apply(DbRecord record) {
        return true;
    }

    static Choices of(String... labels) {
        List<String> fixed = List.of(labels);
        return record -> fixed;
    }
}
