package io.kicker.pvdata;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array of any length, of scalars, structures, unions or {@code any}. */
public record ArrayType(Type element) implements Type {
    public ArrayType {
        if (element instanceof ArrayType) {
            throw new IllegalArgumentException("pvData has no arrays of arrays; put the inner one in a structure");
        }
    }

    @Override
    public Array defaultValue() {
        return Array.empty(element);
    }

    /** As {@link Type#convert}. A single value becomes an array of one. */
    @Override
    public Array convert(@Nullable Object value) {
        if (value instanceof Array array && array.elementType().equals(element)) {
            return array;
        }
        if (value instanceof Collection<?> items) {
            return Array.of(element, items);
        }
        Object plain = Any.of(value).value();
        if (plain instanceof Array array) {
            return array.elementType().equals(element) ? array : Array.of(element, array.toList());
        }
        return Array.of(element, List.of(element.convert(plain)));
    }

    @Override
    public String toString() {
        return Text.tree(this, null);
    }
}
