package io.kicker.pva.shared;

import io.kicker.pvdata.ScalarType;
import org.jspecify.annotations.Nullable;

/** The first byte of a type description. */
final class TypeCodes {
    static final int NULL = 0xff;
    static final int CACHED = 0xfe;
    static final int DEFINITION = 0xfd;
    static final int STRUCTURE = 0x80;
    static final int UNION = 0x81;
    static final int ANY = 0x82;
    static final int BOUNDED_STRING = 0x83;

    static final int ARRAY_BITS = 0x18;
    static final int ARRAY = 0x08;
    static final int BOUNDED_ARRAY = 0x10;
    static final int FIXED_ARRAY = 0x18;

    private static final ScalarType[] SCALARS = ScalarType.values();

    private TypeCodes() {}

    static int of(ScalarType type) {
        return switch (type) {
            case BOOLEAN -> 0x00;
            case BYTE -> 0x20;
            case SHORT -> 0x21;
            case INT -> 0x22;
            case LONG -> 0x23;
            case UBYTE -> 0x24;
            case USHORT -> 0x25;
            case UINT -> 0x26;
            case ULONG -> 0x27;
            case FLOAT -> 0x42;
            case DOUBLE -> 0x43;
            case STRING -> 0x60;
        };
    }

    static @Nullable ScalarType scalar(int code) {
        for (ScalarType type : SCALARS) {
            if (of(type) == code) {
                return type;
            }
        }
        return null;
    }
}
