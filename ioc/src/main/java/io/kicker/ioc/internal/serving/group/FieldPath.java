package io.kicker.ioc.internal.serving.group;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A position in a group's structure, named as in {@code value.x} or {@code axis[2].name}. */
record FieldPath(List<Step> steps) {
    static final int MAX_INDEX = 9_999;

    private static final Pattern STEP = Pattern.compile("([A-Za-z_]\\w*)(?:\\[(\\d{1,4})])?");

    /** A field, or one element of it if the index is not negative. */
    record Step(String name, int index) {
        boolean isElement() {
            return index >= 0;
        }
    }

    /** The empty name is the top of the structure. */
    static FieldPath parse(String name) {
        List<Step> steps = new ArrayList<>();
        for (String part : name.isEmpty() ? new String[0] : name.split("\\.", -1)) {
            Matcher step = STEP.matcher(part);
            if (!step.matches()) {
                throw new IllegalArgumentException(
                        "a field's name has only letters, digits and _, does not begin with a digit, and may end in an index up to ["
                                + MAX_INDEX + "]");
            }
            steps.add(new Step(step.group(1), step.group(2) == null ? -1 : Integer.parseInt(step.group(2))));
        }
        return new FieldPath(List.copyOf(steps));
    }

    /** A place further in. */
    FieldPath then(String path) {
        return new FieldPath(
                Stream.concat(steps.stream(), parse(path).steps.stream()).toList());
    }

    /** The path of the field that is marked when this place changes. An array is marked as a whole. */
    String markedPath() {
        List<String> names = new ArrayList<>();
        for (Step step : steps) {
            names.add(step.name());
            if (step.isElement()) {
                break;
            }
        }
        return String.join(".", names);
    }

    /** Null if an array on the way has no such element. */
    @Nullable
    Object get(Structure whole) {
        Object value = whole;
        for (Step step : steps) {
            if (!(value instanceof Structure outer)) {
                return null;
            }
            value = outer.get(step.name());
            if (step.isElement() && value instanceof Array array) {
                value = step.index() < array.length() ? array.get(step.index()) : null;
            }
        }
        return value;
    }

    /** A copy with a value at this place. Arrays on the way grow as need be. */
    Structure set(Structure whole, Object value) {
        return (Structure) replace(whole, 0, value);
    }

    private Object replace(Object old, int depth, Object value) {
        if (depth == steps.size()) {
            return value;
        }
        Step step = steps.get(depth);
        Structure outer = (Structure) old;
        int position = outer.type().indexOf(step.name());
        if (!step.isElement()) {
            return outer.with(position, replace(outer.get(position), depth + 1, value));
        }
        Array array = (Array) outer.get(position);
        List<Object> elements = new ArrayList<>(array.toList());
        while (elements.size() <= step.index()) {
            elements.add(array.elementType().defaultValue());
        }
        elements.set(step.index(), replace(elements.get(step.index()), depth + 1, value));
        return outer.with(position, Array.of(array.elementType(), elements));
    }
}
