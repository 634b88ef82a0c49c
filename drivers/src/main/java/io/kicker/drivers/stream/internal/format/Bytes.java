package io.kicker.drivers.stream.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.text.ByteStrings;
import java.util.HexFormat;

/**
 * Immutable bytes, held as a string with one character from 0 to 255 for each. The JVM stores such a string as its
 * bytes, and regular expressions work on it. No character set is implied.
 */
public record Bytes(String latin1) implements FormatValue {
    public static final Bytes EMPTY = new Bytes("");

    private static final int LONGEST_SHOWN = 100;

    public static Bytes of(byte[] bytes) {
        return new Bytes(new String(bytes, ISO_8859_1));
    }

    public static Bytes encode(String text) {
        return of(text.getBytes(UTF_8));
    }

    public byte[] toArray() {
        return latin1.getBytes(ISO_8859_1);
    }

    public String decode() {
        return ByteStrings.decode(toArray(), 0, length());
    }

    public int length() {
        return latin1.length();
    }

    @Override
    public long asLong() {
        return (long) asDouble();
    }

    /** The number at the start, or else 0. */
    @Override
    public double asDouble() {
        FormatValue number = DoubleConverter.PLAIN.scan(new Input(latin1));
        return number == null ? 0 : number.asDouble();
    }

    @Override
    public Bytes asBytes() {
        return this;
    }

    /** Quoted and escaped as in a protocol file, and cut if it is long, so it is safe for one line of a log. */
    @Override
    public String toString() {
        var text = new StringBuilder("\"");
        latin1.chars().limit(LONGEST_SHOWN).forEach(c -> text.append(escaped((char) c)));
        return text.append(length() > LONGEST_SHOWN ? "\"..." : "\"").toString();
    }

    private static String escaped(char c) {
        return switch (c) {
            case '\r' -> "\\r";
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            case '"', '\\' -> "\\" + c;
            default ->
                c >= ' ' && c <= '~'
                        ? String.valueOf(c)
                        : "\\x" + HexFormat.of().toHexDigits((byte) c);
        };
    }
}
