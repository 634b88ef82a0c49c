package io.kicker.pvdata;

import org.jspecify.annotations.Nullable;

/**
 * A pvData type. Types and values are immutable, and compare by content.
 *
 * <p>Values are plain Java objects: see {@link ScalarType} for scalars; the others are {@link Array},
 * {@link Structure}, {@link Union} and {@link Any}.
 */
public sealed interface Type permits ScalarType, ArrayType, StructureType, UnionType, AnyType {
    /** The value of a field that was never set: zero, or empty. */
    Object defaultValue();

    /**
     * Converts a value to this type. Text is parsed, lists and Java arrays become {@link Array}s, and maps become
     * structures.
     *
     * @throws IllegalArgumentException if the value has no meaning in this type, or is out of its range
     */
    Object convert(@Nullable Object value);

    /** The type of arrays of this type, which must not be an array itself. */
    default ArrayType array() {
        return new ArrayType(this);
    }
}
