package io.kicker.models.shared;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads parameters that are written {@code key=value}. */
public final class Pairs {
    private Pairs() {}

    /** Skips blank entries, and refuses a key that is given twice. */
    public static Map<String, String> parse(List<String> entries) {
        var pairs = new LinkedHashMap<String, String>();
        for (String entry : entries) {
            int equals = entry.indexOf('=');
            if (equals > 0) {
                String key = entry.substring(0, equals).strip();
                if (pairs.put(key, entry.substring(equals + 1).strip()) != null) {
                    throw new IllegalArgumentException(key + " is given twice");
                }
            } else if (!entry.isBlank()) {
                throw new IllegalArgumentException("expected key=value, not '" + entry.strip() + "'");
            }
        }
        return pairs;
    }
}
