package io.kicker.pvdata;

import org.jspecify.annotations.Nullable;

/** The variant union: a field that holds one value of whatever type, or none. */
public enum AnyType implements Type {
    ANY;

    @Override
    public Any defaultValue() {
        return Any.EMPTY;
    }

    @Override
    public Any convert(@Nullable Object value) {
        return Any.of(value);
    }

    @Override
    public String toString() {
        return "any";
    }
}
