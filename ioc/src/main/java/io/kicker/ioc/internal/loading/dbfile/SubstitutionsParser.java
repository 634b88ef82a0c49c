package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.DbScanner.Alphabet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses a substitutions file, whose rows give either names with values or the values for a pattern. */
final class SubstitutionsParser {

    private static final Alphabet WORD = new Alphabet("_-+:./\\[]<>;");

    private final DbScanner in;
    private final Function<String, Path> finder;
    private final BiConsumer<Path, Macros> loader;
    private final Faults faults;
    private final Map<String, String> globals = new HashMap<>();
    private final Macros macros;

    /** @param finder finds a template, or throws {@link IllegalArgumentException} */
    SubstitutionsParser(
            DbScanner in,
            Macros macros,
            Function<String, Path> finder,
            BiConsumer<Path, Macros> loader,
            Faults faults) {
        this.in = in;
        this.macros = macros.with(globals);
        this.finder = finder;
        this.loader = loader;
        this.faults = faults;
    }

    void parse() {
        if (in.peek() == DbScanner.END) {
            faults.warning(Location.of(in.here().file()), "names no template");
        }
        while (in.peek() != DbScanner.END) {
            try {
                in.mark();
                String keyword = in.word(WORD);
                switch (keyword) {
                    case "global" -> globals.putAll(definitions());
                    case "file" -> rows(template());
                    case "" -> throw in.expected("file or global");
                    default ->
                        throw new SyntaxException(in.marked(), "expected file or global, but found '" + keyword + "'");
                }
            } catch (SyntaxException e) {
                in.error(e.location(), e.reason());
                in.skipToLineStarting(List.of("file"));
            }
        }
    }

    private @Nullable Path template() {
        in.mark();
        String name = text();
        try {
            return finder.apply(name);
        } catch (IllegalArgumentException e) {
            in.error(in.marked(), String.valueOf(e.getMessage()));
            return null;
        }
    }

    private void rows(@Nullable Path template) {
        List<String> pattern = null;
        in.expect('{');
        while (!in.take('}')) {
            in.mark();
            Location location = in.marked();
            String keyword = in.word(WORD);
            if (keyword.equals("pattern")) {
                pattern = list(false);
            } else if (keyword.equals("global")) {
                globals.putAll(definitions());
            } else if (in.peek() != '{') {
                throw new SyntaxException(location, "expected a row in braces, or the } that ends the rows");
            } else {
                if (!keyword.isEmpty()) {
                    faults.warning(location, "'" + keyword + "' before a row means nothing");
                }
                row(template, pattern, location);
            }
        }
    }

    /** A faulty row costs only itself, whereas the rows after a faulty pattern mean nothing. */
    private void row(@Nullable Path template, @Nullable List<String> pattern, Location location) {
        Macros row;
        try {
            row = macros.with(pattern == null ? definitions() : match(pattern, list(true), location));
        } catch (SyntaxException e) {
            if (in.peek() == DbScanner.END) {
                throw e;
            }
            in.error(e.location(), e.reason());
            in.skipToLineStarting(List.of("{", "}", "pattern", "global", "file"));
            return;
        }
        if (template != null) {
            faults.within(location, () -> loader.accept(template, row));
        }
    }

    private Map<String, String> match(List<String> pattern, List<String> values, Location location) {
        if (values.size() != pattern.size() && !values.isEmpty()) {
            faults.warning(location, "the row has " + values.size() + " values for a pattern of " + pattern.size());
        }
        var row = new HashMap<String, String>();
        for (int i = 0; i < Math.min(pattern.size(), values.size()); i++) {
            row.put(pattern.get(i), values.get(i));
        }
        return row;
    }

    private List<String> list(boolean ofValues) {
        var items = new ArrayList<String>();
        in.expect('{');
        while (hasNextItem()) {
            items.add(ofValues ? value() : text());
        }
        return items;
    }

    private Map<String, String> definitions() {
        var definitions = new HashMap<String, String>();
        in.expect('{');
        while (hasNextItem()) {
            String name = text();
            in.expect('=');
            definitions.put(name, in.peek() == ',' || in.peek() == '}' ? "" : value());
        }
        return definitions;
    }

    /** Commas count as white space, so two in a row hold no empty item. */
    private boolean hasNextItem() {
        while (in.peek() == ',') {
            in.expect(',');
        }
        return !in.take('}');
    }

    /** A macro's definition. Either kind of quote becomes a double one, inside which references are expanded. */
    private String value() {
        return isQuote(in.peek()) ? '"' + text() + '"' : text();
    }

    private String text() {
        int next = in.peek();
        if (isQuote(next)) {
            return in.quoted();
        }
        var word = new StringBuilder();
        for (; next == '$' || WORD.has(next); next = in.adjacent()) {
            word.append(next == '$' ? in.reference() : in.word(WORD));
        }
        if (word.isEmpty()) {
            throw in.expected("a word or a quoted string");
        }
        return word.toString();
    }

    private static boolean isQuote(int c) {
        return c == '"' || c == '\'';
    }
}
