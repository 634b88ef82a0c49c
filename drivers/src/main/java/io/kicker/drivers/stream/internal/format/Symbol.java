package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.Location;
import java.util.List;

/** One character of a string in a protocol file, once escapes and variables are resolved. */
public record Symbol(Kind kind, char value, Location location) {
    /** How it was written. Only a plain character can be part of a format's syntax. */
    public enum Kind {
        PLAIN,
        /** After a backslash that means nothing special in a string. It may in a regular expression. */
        ESCAPED,
        /** By its code or name, as {@code \x0d}, {@code \r} or {@code CR}. */
        CODE
    }

    boolean is(char plain) {
        return kind == Kind.PLAIN && value == plain;
    }

    boolean isEscaped(char letter) {
        return kind == Kind.ESCAPED && value == letter;
    }

    static String text(List<Symbol> symbols) {
        var text = new StringBuilder();
        symbols.forEach(symbol -> text.append(symbol.value));
        return text.toString();
    }
}
