package io.kicker.services.gather.shared;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Refuses a value that a member would not take as it is, or that may not be what was read from that member. */
public final class ExactValues {
    /** From here on, one double stands for several integers. */
    private static final double ROUNDED = 0x1p53;

    private static final int CA_STRING_BYTES = 39;

    private ExactValues() {}

    /** Whether a reading survives in a gather of doubles, and can be put back from it. */
    public static boolean fitsDouble(Object value) {
        return !(value instanceof String) && !(isLong(value) && Math.abs(((Number) value).doubleValue()) >= ROUNDED);
    }

    /** Throws an {@link IllegalArgumentException} with the reason. The member is described as the protocol shows it. */
    public static void check(Object value, Description description, Protocol protocol) {
        if (description.isPlain() && value instanceof Array array && array.length() > description.capacity()) {
            throw new IllegalArgumentException(
                    "it holds " + description.capacity() + " elements, not " + array.length());
        }
        Type member = description.type() instanceof StructureType whole
                ? whole.find(PlainValue.path(whole))
                : description.type();
        if (!((member instanceof ArrayType array ? array.element() : member) instanceof ScalarType type)) {
            return;
        }
        if (!(value instanceof Array array)) {
            checkScalar(value, type, protocol);
        } else if (array.elementType() != type || protocol == Protocol.CA) {
            for (int i = 0; i < array.length(); i++) {
                checkScalar(array.get(i), type, protocol);
            }
        }
    }

    private static void checkScalar(Object value, ScalarType type, Protocol protocol) {
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            boolean rounded = Math.abs(number) >= ROUNDED && Math.abs(number) <= 0x1p64;
            refuseIf(type == ScalarType.STRING, "it holds text; give that in quotes, to a gather of type=any");
            refuseIf(type.isInteger() && number != Math.rint(number), "it holds no fraction");
            refuseIf(type.isInteger() && rounded, "a double has too few digits for it; use type=any");
            refuseIf(
                    protocol == Protocol.CA && type == ScalarType.DOUBLE && rounded,
                    "Channel Access may have rounded a 64-bit integer; use pva://");
        } else if (value instanceof String text) {
            refuseIf(
                    protocol == Protocol.CA
                            && type == ScalarType.STRING
                            && text.getBytes(UTF_8).length >= CA_STRING_BYTES,
                    "Channel Access may have cut so long a text; use pva://");
        } else if (type.isFloating() && isLong(value)) {
            var held = new BigDecimal(((Number) value).doubleValue());
            refuseIf(held.compareTo(new BigDecimal(value.toString())) != 0, "it would be rounded to a double");
        }
    }

    private static boolean isLong(Object value) {
        return value instanceof Long || value instanceof BigInteger;
    }

    private static void refuseIf(boolean lossy, String reason) {
        if (lossy) {
            throw new IllegalArgumentException(reason);
        }
    }
}
