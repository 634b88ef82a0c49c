package io.kicker.pvdata;

/** Which structures Channel Access can show. */
public final class PlainValue {
    private PlainValue() {}

    /** Whether there is a {@code value} that is a scalar, an enum or an array of scalars. */
    public static boolean isIn(StructureType type) {
        Type value = type.find("value");
        return value instanceof ScalarType
                || (value instanceof ArrayType array && array.element() instanceof ScalarType)
                || isEnumIn(type);
    }

    public static boolean isEnumIn(StructureType type) {
        return type.find("value.index") instanceof ScalarType index
                && index.isInteger()
                && ScalarType.STRING.array().equals(type.find("value.choices"));
    }
}
