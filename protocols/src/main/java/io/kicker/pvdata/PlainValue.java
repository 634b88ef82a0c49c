package io.kicker.pvdata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the plain value in a normative type: a scalar, an array, or an enum's index. */
public final class PlainValue {
    /** The path of an enum's index. */
    public static final String INDEX = "value.index";

    private PlainValue() {}

    /** Whether there is a {@code value} that is a scalar, an enum or an array of scalars, as Channel Access needs. */
    public static boolean isIn(StructureType type) {
        Type value = type.find(path(type));
        return (value instanceof ArrayType array ? array.element() : value) instanceof ScalarType;
    }

    /** Whether a type is {@code enum_t} or has its fields. A pvRequest may have left out the choices. */
    public static boolean isEnum(@Nullable Type type) {
        return type instanceof StructureType fields
                && fields.find("index") instanceof ScalarType index
                && index.isInteger()
                && (fields.id().equals("enum_t") || ScalarType.STRING.array().equals(fields.find("choices")));
    }

    public static boolean isEnumIn(StructureType type) {
        return isEnum(type.find("value"));
    }

    /** The path of the field that holds the value. */
    public static String path(StructureType type) {
        return isEnumIn(type) ? INDEX : "value";
    }

    /** The value, taken out of any union. Of a structure that has none, it is the whole. */
    public static Object of(Structure whole) {
        int position = whole.type().indexOf("value");
        Object value = position < 0 ? null : whole.get(position);
        if (value instanceof Union union) {
            value = union.value();
        } else if (value instanceof Any any) {
            value = any.value();
        } else if (value instanceof Structure choice && isEnum(choice.type())) {
            value = choice.get("index");
        }
        return value == null ? whole : value;
    }

    /** The labels of an {@linkplain #isEnum enum}. */
    public static List<String> choices(Structure choice) {
        return choice.has("choices") && choice.get("choices") instanceof Array labels ? labels.toStrings() : List.of();
    }
}
