package io.kicker.pva.internal.client;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.internal.Assignment;
import io.netty.buffer.ByteBufUtil;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a server has cut. pvAccess does not tell a field's capacity, and QSRV cuts without a word, so a string or
 * an array is read back if it is longer than any that has been seen to fit.
 */
final class ReadBack {
    /** EGU, the shortest text field of Base's records, holds this many bytes. */
    private static final int TEXT_THAT_FITS = 15;

    private final Map<String, Size> fitted = new HashMap<>();

    /** The elements of a value, and the bytes of its longest string. */
    private record Size(int elements, int bytes) {
        static final Size LEAST = new Size(1, TEXT_THAT_FITS);

        static Size of(Object value) {
            if (!(value instanceof Array array)) {
                return value instanceof String text ? new Size(1, ByteBufUtil.utf8Bytes(text)) : LEAST;
            }
            return array.elementType() == ScalarType.STRING
                    ? new Size(
                            array.length(),
                            array.toStrings().stream()
                                    .mapToInt(ByteBufUtil::utf8Bytes)
                                    .max()
                                    .orElse(0))
                    : new Size(array.length(), 0);
        }

        Size max(Size other) {
            return new Size(Math.max(elements, other.elements), Math.max(bytes, other.bytes));
        }
    }

    boolean isNeeded(Assignment put) {
        for (String path : put.paths()) {
            Size known = fitted.getOrDefault(path, Size.LEAST);
            if (!known.max(Size.of(put.content().get(path))).equals(known)) {
                return true;
            }
        }
        return false;
    }

    /** Says which field holds only the start of what was put. Any other difference is the work of processing. */
    @Nullable
    String findCut(Assignment put, Structure after) {
        for (String path : put.paths()) {
            Object sent = put.content().get(path);
            Object held = after.get(path);
            if (!held.equals(sent) && isStartOf(sent, held)) {
                Size size = Size.of(held);
                boolean fewer = size.elements < Size.of(sent).elements;
                return path + " was cut to " + (fewer ? size.elements + " elements" : size.bytes + " bytes");
            }
            fitted.put(path, fitted.getOrDefault(path, Size.LEAST).max(Size.of(sent)));
        }
        return null;
    }

    private static boolean isStartOf(Object sent, Object held) {
        if (sent instanceof String whole && held instanceof String start) {
            // A cut through a character leaves a replacement character.
            return whole.equals(start) || (!start.isEmpty() && whole.startsWith(start.replaceFirst("\uFFFD+$", "")));
        }
        if (!(sent instanceof Array whole && held instanceof Array start) || start.length() > whole.length()) {
            return false;
        }
        for (int i = 0; i < start.length(); i++) {
            if (!isStartOf(whole.get(i), start.get(i)) && !whole.get(i).equals(start.get(i))) {
                return false;
            }
        }
        return start.length() > 0;
    }
}
