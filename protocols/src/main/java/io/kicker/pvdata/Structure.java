package io.kicker.pvdata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value of a {@link StructureType}. The {@code with} methods return a changed copy, which shares
 * everything else. A path that does not exist, or a value that does not convert, is an
 * {@link IllegalArgumentException}.
 */
public final class Structure {
    private final StructureType type;
    private final Object[] values;

    Structure(StructureType type, Object[] values) {
        this.type = type;
        this.values = values;
    }

    /** A structure with a field for each entry, typed as {@link Any#of} would. */
    public static Structure of(Map<?, ?> entries) {
        var builder = StructureType.builder("");
        var values = new ArrayList<@Nullable Object>();
        entries.forEach((name, value) -> {
            Any typed = Any.of(value);
            Type type = typed.type();
            builder.add(String.valueOf(name), type == null ? AnyType.ANY : type);
            values.add(typed.value());
        });
        return builder.build().create(values.toArray());
    }

    public StructureType type() {
        return type;
    }

    public boolean has(String path) {
        return type.find(path) != null;
    }

    public Object get(int index) {
        return values[index];
    }

    public Object get(String path) {
        int index = type.requireFirstStep(path);
        String rest = type.afterFirstStep(path, index);
        return rest.isEmpty() ? values[index] : ((Structure) values[index]).get(rest);
    }

    public boolean getBoolean(String path) {
        return (Boolean) ScalarType.BOOLEAN.convert(get(path));
    }

    public int getInt(String path) {
        return (Integer) ScalarType.INT.convert(get(path));
    }

    public long getLong(String path) {
        return (Long) ScalarType.LONG.convert(get(path));
    }

    /** For the standard fields, whose names someone else's structure may lack or use for something else. */
    long integerOrZero(String path) {
        return has(path) && get(path) instanceof Number number ? number.longValue() : 0;
    }

    public double getDouble(String path) {
        return (Double) ScalarType.DOUBLE.convert(get(path));
    }

    public String getString(String path) {
        return (String) ScalarType.STRING.convert(get(path));
    }

    public Array getArray(String path) {
        return content(path, Array.class, "an array");
    }

    public Structure getStructure(String path) {
        return content(path, Structure.class, "a structure");
    }

    private <T> T content(String path, Class<T> kind, String description) {
        Object field = get(path);
        Object value = field instanceof Any any ? any.value() : field instanceof Union union ? union.value() : field;
        if (!kind.isInstance(value)) {
            throw new IllegalArgumentException(path + " is not " + description);
        }
        return kind.cast(value);
    }

    public Structure with(int index, @Nullable Object value) {
        Object[] copy = values.clone();
        copy[index] = value instanceof Map<?, ?> map && values[index] instanceof Structure inner
                ? inner.with(map)
                : type.convertField(index, value);
        return new Structure(type, copy);
    }

    /** Sets a field. A map given for a structure sets only the fields that it names. */
    public Structure with(String path, @Nullable Object value) {
        int index = type.requireFirstStep(path);
        String rest = type.afterFirstStep(path, index);
        return with(index, rest.isEmpty() ? value : ((Structure) values[index]).with(rest, value));
    }

    /** Sets the field at each path. */
    public Structure with(Map<?, ?> valuesByPath) {
        var revision = new StructureUpdate(this);
        valuesByPath.forEach((path, value) -> revision.change(
                String.valueOf(path),
                (fieldType, present) -> value instanceof Map<?, ?> map && present instanceof Structure inner
                        ? inner.with(map)
                        : value));
        return revision.finish();
    }

    /** Takes the marked fields from another structure of the same type. */
    public Structure with(Structure source, ChangeSet changes) {
        if (!source.type.equals(type)) {
            throw new IllegalArgumentException("the structures differ in type");
        }
        return merge(source, changes, 0);
    }

    private Structure merge(Structure source, ChangeSet changes, int base) {
        if (changes.has(base)) {
            return source;
        }
        if (!changes.hasAny(base, base + type.span())) {
            return this;
        }
        Object[] merged = values.clone();
        for (int i = 0; i < merged.length; i++) {
            int offset = base + type.offset(i);
            if (merged[i] instanceof Structure inner) {
                merged[i] = inner.merge((Structure) source.values[i], changes, offset);
            } else if (changes.has(offset)) {
                merged[i] = source.values[i];
            }
        }
        return new Structure(type, merged);
    }

    /** The direct fields, in order. */
    public Map<String, Object> toMap() {
        var map = new LinkedHashMap<String, Object>();
        for (int i = 0; i < values.length; i++) {
            map.put(type.field(i).name(), values[i]);
        }
        return Collections.unmodifiableMap(map);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Structure that && type.equals(that.type) && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return 31 * type.hashCode() + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Text.tree(type, this);
    }
}
