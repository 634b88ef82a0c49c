package io.kicker.services.console.internal;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Tells text from numbers in an array of bytes, which is how Channel Access carries a long string. */
final class CharacterArrays {
    private static final int MOST_BYTES = 64 << 10;
    private static final int STRING_FORM = Metadata.FORMS.indexOf("String");

    /** The decoder gives U+FFFD for bytes that are not UTF-8. */
    private static final String PRINTABLE = "[\\s[^\\p{Cc}\\uFFFD]]++";

    private static final Pattern SIGNED_TEXT = Pattern.compile("\\x00|" + PRINTABLE + "\\x00*+");

    /** Unsigned bytes are more often pixels or samples, so text must have its terminator. */
    private static final Pattern UNSIGNED_TEXT = Pattern.compile(PRINTABLE + "\\x00++");

    private CharacterArrays() {}

    /** The text, if the value's form says that it holds one or, with no form, it looks so. Otherwise the value. */
    static Object asShown(Object value, int form) {
        if (!(value instanceof Array array)
                || (array.elementType() != ScalarType.BYTE && array.elementType() != ScalarType.UBYTE)
                || (form != STRING_FORM && (form != 0 || array.length() > MOST_BYTES))) {
            return value;
        }
        Array start = array.slice(0, Math.min(array.length(), MOST_BYTES));
        String text = StandardCharsets.UTF_8
                .decode(start.asBytes(ByteOrder.BIG_ENDIAN))
                .toString();
        Pattern looks = array.elementType() == ScalarType.BYTE ? SIGNED_TEXT : UNSIGNED_TEXT;
        return form == STRING_FORM || looks.matcher(text).matches() ? text.split("\0", 2)[0] : value;
    }
}
