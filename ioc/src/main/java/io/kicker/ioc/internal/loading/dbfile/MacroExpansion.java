package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One line with its macros expanded, by the rules of EPICS's macLib. A reference is {@code $(name)} or
 * <code>${name}</code>, where the name may be followed by {@code =default} and by any number of {@code ,name=value}
 * that hold inside that reference alone. Each of these parts may hold references itself.
 */
final class MacroExpansion {
    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_MACRO_DEPTH", 100, 500);
    private static final Limit REFERENCES = Limit.of("EPICS_KICKER_MAX_MACRO_REFERENCES", 100_000);

    /** Counts the definitions that are read, not the output, since expanded macro names never reach the output. */
    private static final Limit TEXT = Limit.of("EPICS_KICKER_MAX_MACRO_CHARACTERS", 1 << 20, 1 << 29);

    /** A reference that could not be replaced, at an offset in the expanded text. */
    record Failure(int offset, String cause) {}

    /** Where a reference stood in the line, and where its replacement stands in the expanded text. */
    private record Span(int from, int to, int expandedFrom, int expandedTo) {}

    /** The kind of text that is being expanded, which decides the characters that end it. */
    private enum Part {
        LINE,
        DEFINITION,
        NAME,
        VALUE
    }

    private final StringBuilder out;

    private final boolean standIn;
    private final Settings settings;
    private final List<Failure> failures = new ArrayList<>();
    private final List<Span> spans = new ArrayList<>();
    private final List<String> active = new ArrayList<>();
    private int depth;
    private int references;
    private long substituted;

    /**
     * @param standIn whether an undefined macro gives its own name, which is likely to parse, instead of macLib's
     *     {@code $(name,undefined)}
     * @throws IllegalArgumentException if a limit is passed
     */
    MacroExpansion(String line, Macros macros, boolean standIn, Settings settings) {
        this.standIn = standIn;
        this.settings = settings;
        out = new StringBuilder(line.length() + 32);

        copy(line, 0, Part.LINE, ')', macros);
    }

    String text() {
        return out.toString();
    }

    List<Failure> failures() {
        return failures;
    }

    /** Where in the line the character at an offset of the expanded text came from. */
    int sourceOffset(int offset) {
        int begun = 0;
        for (int notBegun = spans.size(); begun < notBegun; ) {
            int middle = (begun + notBegun) >>> 1;
            if (spans.get(middle).expandedFrom() <= offset) {
                begun = middle + 1;
            } else {
                notBegun = middle;
            }
        }
        if (begun == 0) {
            return offset;
        }
        Span span = spans.get(begun - 1);
        return offset < span.expandedTo() ? span.from() : span.to() + offset - span.expandedTo();
    }

    static boolean isSpecial(char c) {
        return c == '$' || c == '\\' || c == '"' || c == '\'';
    }

    /** Drops quotes and escapes. */
    static String unquote(String text) {
        var plain = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (togglesQuote(c, quote)) {
                quote = quote == 0 ? c : 0;
            } else {
                plain.append(c == '\\' && i + 1 < text.length() ? text.charAt(++i) : c);
            }
        }
        return plain.toString();
    }

    /** Expands a part onto the output, and gives the index of its end. Only a line keeps its quotes and escapes. */
    private int copy(String text, int from, Part part, char closer, Macros macros) {
        char quote = 0;
        int at = from;
        int pending = from;
        while (at < text.length() && !ends(part, closer, text.charAt(at))) {
            char c = text.charAt(at);
            if (!isSpecial(c)) {
                at++;
            } else if (quote != '\'' && opensReference(text, at)) {
                out.append(text, pending, at);
                int expandedFrom = out.length();
                pending = replace(text, at, macros);
                if (part == Part.LINE) {
                    spans.add(new Span(at, pending, expandedFrom, out.length()));
                }
                at = pending;
            } else {
                boolean escape = c == '\\' && at + 1 < text.length();
                boolean toggle = togglesQuote(c, quote);
                if (toggle) {
                    quote = quote == 0 ? c : 0;
                }
                if ((escape || toggle) && part != Part.LINE) {
                    out.append(text, pending, at);
                    pending = at + 1;
                }
                at += escape ? 2 : 1;
            }
        }
        out.append(text, pending, at);
        return at;
    }

    /** Finds the end of a part, as {@link #copy} would, without looking anything up. */
    private int skip(String text, int from, char closer, boolean toCloser) {
        descend();
        char quote = 0;
        int at = from;
        while (at < text.length() && text.charAt(at) != closer && (toCloser || text.charAt(at) != ',')) {
            char c = text.charAt(at);
            if (quote != '\'' && opensReference(text, at)) {
                at = skip(text, at + 2, closerOf(text, at), true);
            } else if (togglesQuote(c, quote)) {
                quote = quote == 0 ? c : 0;
            }
            at += c == '\\' ? 2 : 1;
        }
        depth--;
        return Math.min(at, text.length());
    }

    /** Expands the reference at an index onto the output, and gives the index after it. */
    private int replace(String text, int start, Macros macros) {
        settings.check(REFERENCES, ++references, "the line takes more than", "macro references");
        descend();
        char closer = closerOf(text, start);
        int mark = out.length();
        int at = copy(text, start + 2, Part.NAME, closer, macros);
        String name = cut(mark);
        int defaultAt = text.startsWith("=", at) ? at + 1 : -1;
        if (defaultAt >= 0) {
            at = skip(text, defaultAt, closer, false);
        }
        Macros scope = macros;
        if (text.startsWith(",", at)) {
            var locals = new HashMap<String, String>();
            scope = macros.with(locals);
            at = defineLocals(text, at, closer, locals, scope);
        }
        String definition = scope.definition(name);
        if (at == text.length()) {
            failures.add(new Failure(mark, "a macro reference lacks its closing " + closer));
            out.append(text, start, at);
        } else if (active.contains(name)) {
            fail(name, "recursive", " refers to itself");
        } else if (definition != null) {
            substituted += definition.length();
            settings.check(TEXT, substituted, "macros lengthen the line by more than", "characters");
            active.add(name);
            copy(definition, 0, Part.DEFINITION, closer, scope);
            active.remove(active.size() - 1);
        } else if (defaultAt >= 0) {
            copy(text, defaultAt, Part.VALUE, closer, scope);
        } else {
            fail(name, "undefined", " is undefined");
        }
        depth--;
        return Math.min(at + 1, text.length());
    }

    private int defineLocals(String text, int from, char closer, Map<String, String> locals, Macros scope) {
        int mark = out.length();
        int known = failures.size();
        int at = from;
        while (text.startsWith(",", at)) {
            at = copy(text, at + 1, Part.NAME, closer, scope);
            String name = cut(mark);
            if (text.startsWith("=", at)) {
                at = copy(text, at + 1, Part.VALUE, closer, scope);
                locals.put(name, cut(mark));
            }
        }
        // A local that cannot be expanded is a fault only where it is used.
        failures.subList(known, failures.size()).clear();
        return at;
    }

    private void fail(String name, String tag, String cause) {
        failures.add(new Failure(out.length(), "macro " + name + cause));
        out.append(standIn ? name : "$(" + name + "," + tag + ")");
    }

    private String cut(int mark) {
        String tail = out.substring(mark);
        out.setLength(mark);
        return tail;
    }

    private void descend() {
        settings.check(DEPTH, ++depth, "macros are nested more than", "deep");
    }

    private static boolean ends(Part part, char closer, char c) {
        return (part == Part.NAME || part == Part.VALUE)
                && (c == closer || c == ',' || (c == '=' && part == Part.NAME));
    }

    private static boolean togglesQuote(char c, char quote) {
        return quote == 0 ? c == '"' || c == '\'' : c == quote;
    }

    private static boolean opensReference(String text, int at) {
        return text.charAt(at) == '$' && (text.startsWith("(", at + 1) || text.startsWith("{", at + 1));
    }

    private static char closerOf(String text, int reference) {
        return text.charAt(reference + 1) == '(' ? ')' : '}';
    }
}
