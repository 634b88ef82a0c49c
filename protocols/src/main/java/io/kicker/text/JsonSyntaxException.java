package io.kicker.text;

import com.fasterxml.jackson.core.JsonProcessingException;

/** Text is not JSON. */
public final class JsonSyntaxException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final int line;
    private final int column;
    private final String reason;

    public JsonSyntaxException(int line, int column, String reason, Throwable cause) {
        super("bad JSON at line " + line + ", column " + column + ": " + reason, cause);
        this.line = line;
        this.column = column;
        this.reason = reason;
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    public String reason() {
        return reason;
    }

    /** What Jackson has found wrong, without what it goes on to say of its own settings. */
    public static String causeOf(JsonProcessingException fault) {
        return fault.getOriginalMessage()
                .replaceFirst("(?s)( \\((start marker|for \\w+ starting) at|: enable `).*", "")
                .replaceFirst("(?s), from `.*", ")");
    }
}
