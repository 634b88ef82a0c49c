package io.kicker.ca.shared;

import io.kicker.pvdata.ScalarType;

/** The seven kinds of element that Channel Access carries, in the order of their numbers. */
public enum DbfType {
    STRING(40, ScalarType.STRING),
    SHORT(2, ScalarType.SHORT),
    FLOAT(4, ScalarType.FLOAT),
    ENUM(2, ScalarType.USHORT),
    CHAR(1, ScalarType.UBYTE),
    LONG(4, ScalarType.INT),
    DOUBLE(8, ScalarType.DOUBLE);

    private final int width;
    private final ScalarType scalar;

    DbfType(int width, ScalarType scalar) {
        this.width = width;
        this.scalar = scalar;
    }

    /** The type in which a number or string is served. Integers too wide for a LONG go as DOUBLE, as in Base. */
    public static DbfType serving(ScalarType type) {
        return switch (type) {
            case STRING -> STRING;
            case BOOLEAN, BYTE, UBYTE -> CHAR;
            case SHORT -> SHORT;
            case USHORT, INT -> LONG;
            case FLOAT -> FLOAT;
            case UINT, LONG, ULONG, DOUBLE -> DOUBLE;
        };
    }

    /** The number of the plain DBR type. */
    @SuppressWarnings("EnumOrdinal") // the protocol fixes the order
    public int code() {
        return ordinal();
    }

    /** Bytes per element. */
    public int width() {
        return width;
    }

    /** The pvData type with the same range. */
    public ScalarType scalar() {
        return scalar;
    }
}
