package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A query as people type it: each term is a glob for the name, or a parameter's {@code key=value}. */
public final class Terms {
    private Terms() {}

    /** Cuts a line at its blanks, except between double quotes or after a backslash. */
    public static List<String> split(String line) {
        var terms = new ArrayList<String>();
        var term = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (QueryEscapes.isAt(line, i)) {
                term.append(c).append(line.charAt(++i));
            } else if (c == '"') {
                quoted = !quoted;
            } else if (quoted || !Character.isWhitespace(c)) {
                term.append(c);
            } else {
                terms.add(term.toString());
                term.setLength(0);
            }
        }
        if (quoted) {
            throw FinderException.invalid("a quote is not closed in " + ItemTexts.quote(line));
        }
        terms.add(term.toString());
        terms.removeIf(String::isEmpty);
        return terms;
    }

    public static Map<String, List<String>> parameters(List<String> terms) {
        var parameters = new LinkedHashMap<String, List<String>>();
        for (String term : terms) {
            int equals = QueryEscapes.indexOfAny(term, "=", 0);
            if (equals == 0) {
                throw FinderException.invalid(
                        ItemTexts.quote(term) + " names no property; write PROPERTY=GLOB without blanks");
            }
            String key = equals < 0 ? "~name" : term.substring(0, equals);
            parameters.computeIfAbsent(key, unused -> new ArrayList<>()).add(term.substring(equals + 1));
        }
        return parameters;
    }
}
