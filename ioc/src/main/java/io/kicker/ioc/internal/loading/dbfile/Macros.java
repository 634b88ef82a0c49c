package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.limit.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A scope of macro definitions, which may hide those of an outer scope. A definition is kept as it was written: its
 * quotes, escapes and references to other macros are resolved when it is used.
 */
public final class Macros {
    public static final Macros NONE = backedBy(Map.of());

    /** A null value hides an outer definition. */
    private final Map<String, ? extends @Nullable String> definitions;

    private final @Nullable Macros outer;

    private Macros(Map<String, ? extends @Nullable String> definitions, @Nullable Macros outer) {
        this.definitions = definitions;
        this.outer = outer;
    }

    static Macros backedBy(Map<String, String> definitions) {
        return new Macros(definitions, null);
    }

    /** Macros that stand for exactly these values. */
    public static Macros of(Map<String, String> values) {
        var definitions = new HashMap<String, String>();
        for (var entry : values.entrySet()) {
            definitions.put(entry.getKey(), literal(entry.getValue()));
        }
        return backedBy(definitions);
    }

    /** Reads definitions such as {@code P=Q1:,DESC="first, and best"}. */
    public static Macros parse(String definitions) {
        return NONE.with(definitions);
    }

    /** An inner scope, from text as {@link #parse} takes it. A name without {@code =} is undefined there. */
    public Macros with(String text) {
        var inner = new HashMap<String, @Nullable String>();
        for (int start = 0; start < text.length(); ) {
            int end = indexOutsideQuotes(text, ',', start, text.length());
            int equals = indexOutsideQuotes(text, '=', start, end);
            String name = MacroExpansion.unquote(text.substring(start, equals).strip());
            inner.put(name, equals < end ? text.substring(equals + 1, end).strip() : null);
            start = end + 1;
        }
        return new Macros(inner, this);
    }

    /** An inner scope, from definitions as they were written. */
    Macros with(Map<String, String> inner) {
        return new Macros(inner, this);
    }

    /** The same scopes, with a name undefined in all but the outermost. */
    public Macros uncover(String name) {
        if (outer == null) {
            return this;
        }
        var kept = new HashMap<String, @Nullable String>(definitions);
        kept.remove(name);
        return new Macros(kept, outer.uncover(name));
    }

    /** The value of each macro that can be expanded, by name. */
    public Map<String, String> values(Settings settings) {
        var values = new TreeMap<String, String>();
        for (Macros scope = this; scope != null; scope = scope.outer) {
            for (String name : scope.definitions.keySet()) {
                var expansion = new MacroExpansion("$(" + name + ")", this, false, settings);
                if (expansion.failures().isEmpty()) {
                    values.put(name, expansion.text());
                }
            }
        }
        return values;
    }

    @Nullable
    String definition(String name) {
        for (Macros scope = this; scope != null; scope = scope.outer) {
            String definition = scope.definitions.get(name);
            if (definition != null || scope.definitions.containsKey(name)) {
                return definition;
            }
        }
        return null;
    }

    /**
     * Replaces the references in a line. Its own quotes and escapes stay, and single quotes keep references as they are.
     *
     * @throws IllegalArgumentException if a macro is undefined or refers to itself, or a limit is passed
     */
    public String expand(String line, Settings settings) {
        if (line.indexOf('$') < 0) {
            return line;
        }
        var expansion = new MacroExpansion(line, this, false, settings);
        if (!expansion.failures().isEmpty()) {
            throw new IllegalArgumentException(expansion.failures().get(0).cause());
        }
        return expansion.text();
    }

    private static String literal(String value) {
        var escaped = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            escaped.append(MacroExpansion.isSpecial(c) ? "\\" : "").append(c);
        }
        return escaped.toString();
    }

    static int indexOutsideQuotes(String text, char wanted, int from, int to) {
        char quote = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                i++;
            } else if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == wanted) {
                return i;
            }
        }
        return to;
    }
}
