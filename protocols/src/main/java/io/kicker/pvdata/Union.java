package io.kicker.pvdata;

import org.jspecify.annotations.Nullable;

/**
 * The value of a union.
 *
 * @param selector the position of the chosen member, or -1 for none
 * @param value that member's value; null if none is chosen
 */
public record Union(UnionType type, int selector, @Nullable Object value) {
    public Union {
        if (selector < -1 || selector >= type.members().size()) {
            throw new IllegalArgumentException("the union has no member number " + selector);
        }
        value = selector < 0 ? null : type.members().get(selector).type().convert(value);
    }

    /** The chosen member's name; empty if none is chosen. */
    public String member() {
        return selector < 0 ? "" : type.members().get(selector).name();
    }

    @Override
    public String toString() {
        return Text.tree(type, this);
    }
}
