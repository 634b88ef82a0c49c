package io.kicker.pvdata;

import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The scalar types. Each is held in the smallest of {@code Integer}, {@code Long} and {@code BigInteger} that fits
 * all its values, so that unsigned numbers never look negative; or in a {@code Boolean}, {@code Float},
 * {@code Double} or {@code String}.
 */
public enum ScalarType implements Type {
    BOOLEAN(1, false),
    BYTE(1, 0),
    SHORT(2, 0),
    INT(4, 0),
    LONG(8, 0L),
    UBYTE(1, 0),
    USHORT(2, 0),
    UINT(4, 0L),
    ULONG(8, BigInteger.ZERO),
    FLOAT(4, 0f),
    DOUBLE(8, 0d),
    STRING(0, "");

    private final int width;
    private final long keptBits;
    private final long signBit;

    @SuppressWarnings("ImmutableEnumChecker") // boxed numbers and strings only
    private final Object zero;

    ScalarType(int width, Object zero) {
        this.width = width;
        this.zero = zero;
        boolean isNarrow = (zero instanceof Integer || zero instanceof Long) && width < Long.BYTES;
        keptBits = isNarrow ? (1L << (Byte.SIZE * width)) - 1 : -1;
        signBit = isNarrow && !name().startsWith("U") ? (keptBits + 1) / 2 : 0;
    }

    /** Bytes per value; 0 for strings, whose size varies. */
    public int width() {
        return width;
    }

    public boolean isInteger() {
        return this != BOOLEAN && this != STRING && !isFloating();
    }

    public boolean isUnsigned() {
        return this == UBYTE || this == USHORT || this == UINT || this == ULONG;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    @Override
    public Object defaultValue() {
        return zero;
    }

    /** As {@link Type#convert}. An integer type drops a fraction. */
    @Override
    public Object convert(@Nullable Object value) {
        return value != null && holds(value) ? value : Scalars.convert(this, value);
    }

    private boolean holds(Object value) {
        if (value.getClass() != zero.getClass()) {
            return false;
        }
        return !isInteger() || (value instanceof Number n && this != ULONG && wrap(n.longValue()) == n.longValue());
    }

    /** Keeps the bits of an integer that this type holds, as a cast in C does. */
    public long wrap(long value) {
        if (this == BOOLEAN) {
            return value == 0 ? 0 : 1;
        }
        return ((value & keptBits) ^ signBit) - signBit;
    }

    /** The value of this type for an integer, which is {@linkplain #wrap wrapped} first. */
    public Object box(long value) {
        return switch (this) {
            case BOOLEAN -> value != 0;
            case BYTE, SHORT, INT, UBYTE, USHORT -> (Object) (int) wrap(value);
            case LONG, UINT -> (Object) wrap(value);
            case ULONG -> value >= 0 ? BigInteger.valueOf(value) : new BigInteger(Long.toUnsignedString(value));
            case FLOAT -> (Object) (float) value;
            case DOUBLE -> (Object) (double) value;
            case STRING -> Long.toString(value);
        };
    }

    /** The name that pvData gives the type, such as {@code ushort}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
