package io.kicker.pvdata;

/** A named member of a structure or a union. */
public record Field(String name, Type type) {
    public Field {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("a field needs a name");
        }
    }
}
