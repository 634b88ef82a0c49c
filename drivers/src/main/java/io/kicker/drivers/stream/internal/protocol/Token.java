package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.List;

/**
 * A piece of a protocol file. Its text is {@link Bytes}.
 *
 * @param text a word or a variable's name in lower case, a string with its quotes and escapes, or a mark
 * @param spaced whether white space or a comment comes before it
 */
record Token(Kind kind, String text, boolean spaced, Location location) {
    enum Kind {
        WORD,
        STRING,
        /** {@code $name} or <code>${name}</code>. */
        REFERENCE,
        /** One of <code>{}=;,()</code>. */
        MARK,
        END
    }

    boolean is(String mark) {
        return kind == Kind.MARK && text.equals(mark);
    }

    Token withSpace(boolean space) {
        return new Token(kind, text, space, location);
    }

    LoadException fault(String cause) {
        return new LoadException(location, cause);
    }

    /** Tokens as a string's {@code \$name} gives them: with their quotes, and one space wherever there was any. */
    static String spell(List<Token> tokens) {
        var text = new StringBuilder();
        for (Token token : tokens) {
            text.append(token.spaced && !text.isEmpty() ? " " : "");
            text.append(token.kind == Kind.REFERENCE ? "\\$" : "").append(token.text);
        }
        return text.toString();
    }

    /** For errors. */
    @Override
    public String toString() {
        return switch (kind) {
            case END -> "the end of the file";
            case STRING -> "a string";
            case REFERENCE -> new Bytes("$" + text).toString();
            case WORD, MARK -> new Bytes(text).toString();
        };
    }
}
