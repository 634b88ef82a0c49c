package io.kicker.pvdata.internal;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a put of a Java value means for a structure: the new content, and which fields are to be written. */
public final class Assignment {
    private final List<String> paths = new ArrayList<>(1);
    private Structure content;
    private final boolean knowsChoices;
    private boolean hasLabel;

    private Assignment(Structure present, boolean knowsChoices, Object value) {
        this.knowsChoices = knowsChoices;
        content = present;
        if (value instanceof Structure structure) {
            assignFields(structure.toMap());
        } else if (value instanceof Map<?, ?> fields) {
            assignFields(fields);
        } else {
            assign("value", value);
        }
    }

    /**
     * Assigns a value to the {@code value} field, or the entries of a map or structure to the fields they name.
     *
     * @param present the server's value, of which only the enums' choices matter
     * @throws IllegalArgumentException if there is no such field, or the value does not suit it
     */
    public static Assignment of(Structure present, Object value) {
        return new Assignment(present, true, value);
    }

    /** As {@link #of}, without the server's value; null if that is needed, because an enum is given text. */
    public static @Nullable Assignment withoutLabels(Structure blank, Object value) {
        var assignment = new Assignment(blank, false, value);
        return assignment.hasLabel ? null : assignment;
    }

    /** A copy that later changes to the caller's arrays and collections cannot reach. Any thread may call this. */
    public static Object snapshot(Object value) {
        if (value instanceof Map<?, ?> fields) {
            var copy = new LinkedHashMap<String, @Nullable Object>();
            fields.forEach((name, field) -> copy.put(String.valueOf(name), field == null ? null : snapshot(field)));
            return copy;
        } else if (value instanceof Collection<?> items) {
            return items.stream()
                    .map(item -> item == null ? null : snapshot(item))
                    .toList();
        } else if (value instanceof CharSequence || value instanceof Enum<?>) {
            return value.toString();
        }
        Object array = value.getClass().isArray() ? Any.of(value).value() : null;
        return array == null ? value : array;
    }

    /** The index that text stands for: that of the choice that it equals, or else the number that it spells. */
    private static int indexOf(String text, List<String> choices) {
        int index = choices.indexOf(text);
        try {
            return index >= 0 ? index : Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException('"' + text + "\" is not one of " + choices, e);
        }
    }

    /** Converts a value for a field. By EPICS custom, text given for an array of bytes is a long string. */
    public static Object convert(Type type, @Nullable Object value) {
        if (value instanceof String text
                && type instanceof ArrayType array
                && (array.element() == ScalarType.BYTE || array.element() == ScalarType.UBYTE)) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            return Array.wrap((ScalarType) array.element(), Arrays.copyOf(bytes, bytes.length + 1));
        }
        if (type instanceof ScalarType && value instanceof Array array && array.length() == 1) {
            return type.convert(array.get(0));
        }
        return type.convert(
                type instanceof ScalarType && value instanceof List<?> list && list.size() == 1 ? list.get(0) : value);
    }

    private void assignFields(Map<?, ?> fields) {
        if (fields.isEmpty()) {
            throw new IllegalArgumentException("the value names no field to write");
        }
        fields.forEach((name, value) -> {
            String path = String.valueOf(name);
            assign(!content.has(path) && content.has("value." + path) ? "value." + path : path, value);
        });
    }

    private void assign(String path, @Nullable Object given) {
        Object field = content.get(path);
        Object value = field instanceof Structure && given instanceof Structure whole ? whole.toMap() : given;
        if (field instanceof Structure && value instanceof Map<?, ?> fields) {
            fields.forEach((name, inner) -> assign(path + "." + name, inner));
        } else if (field instanceof Structure choice && PlainValue.isEnum(choice.type())) {
            assign(path + ".index", value instanceof String label ? indexOf(label, choice) : value);
        } else {
            Type type = content.type().find(path);
            content = content.with(path, type == null ? value : convert(type, value));
            paths.add(path);
        }
    }

    private int indexOf(String label, Structure choice) {
        hasLabel = true;
        return knowsChoices ? indexOf(label, PlainValue.choices(choice)) : 0;
    }

    public Structure content() {
        return content;
    }

    /** The fields that are to be written. */
    public List<String> paths() {
        return paths;
    }

    public ChangeSet changes() {
        return ChangeSet.of(content.type(), paths.toArray(String[]::new));
    }
}
