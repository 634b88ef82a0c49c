package io.kicker.ioc.internal.serving.access.acf;

import io.kicker.ioc.fault.Location;
import io.kicker.text.Printable;

/** A word, a quoted string or a mark of punctuation. */
record Token(Kind kind, String text, Location location) {
    enum Kind {
        WORD,
        QUOTED,
        MARK,
        END
    }

    boolean is(char mark) {
        return kind == Kind.MARK && text.charAt(0) == mark;
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    /** Empty if this cannot be a keyword. */
    String keyword() {
        return kind == Kind.WORD ? text : "";
    }

    @Override
    public String toString() {
        return kind == Kind.END ? "the end of the file" : Printable.quote(text);
    }
}
