package io.kicker.pvdata;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A structure while many of its fields are set. It is copied once, and not once for each of them. */
final class StructureUpdate {
    private final StructureType type;

    /** A structure that has been changed in part stands here as a revision of its own. */
    private final Object[] values;

    StructureUpdate(Structure original) {
        type = original.type();
        values = new Object[type.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = original.get(i);
        }
    }

    /** Sets the field at a path to what a function makes of its type and its present value. */
    void change(String path, BiFunction<Type, Object, @Nullable Object> change) {
        int index = type.requireFirstStep(path);
        String rest = type.afterFirstStep(path, index);
        if (rest.isEmpty()) {
            values[index] =
                    type.convertField(index, change.apply(type.field(index).type(), valueAt(index)));
        } else {
            StructureUpdate inner = values[index] instanceof StructureUpdate begun
                    ? begun
                    : new StructureUpdate((Structure) values[index]);
            values[index] = inner;
            inner.change(rest, change);
        }
    }

    /** The result, after which nothing more may be changed. */
    Structure finish() {
        for (int i = 0; i < values.length; i++) {
            values[i] = valueAt(i);
        }
        return new Structure(type, values);
    }

    private Object valueAt(int index) {
        return values[index] instanceof StructureUpdate inner ? inner.finish() : values[index];
    }
}
