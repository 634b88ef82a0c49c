package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.ArrayList;
import java.util.List;

/** Cuts a query as people type it into the texts of its {@link Term}s. */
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
}
