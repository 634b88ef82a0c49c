package io.kicker.text;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A parsed JSON object that remembers where it began. */
public final class JsonObject extends LinkedHashMap<String, @Nullable Object> {
    private static final long serialVersionUID = 1L;

    private final int line;
    private final int column;

    public JsonObject(int line, int column) {
        this.line = line;
        this.column = column;
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }
}
