package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.text.Glob;
import java.util.List;

/**
 * A {@link Glob} of a query, and what the index can use of it. All its text is folded, so case is ignored.
 *
 * @param literals the text before, between and after the wildcards
 */
public record QueryPattern(String glob, List<String> literals) {
    static QueryPattern of(String pattern) {
        String glob = ItemTexts.fold(pattern);
        return new QueryPattern(
                glob,
                QueryEscapes.split(glob, "*?").stream()
                        .map(QueryEscapes::remove)
                        .toList());
    }

    boolean isLiteral() {
        return literals.size() == 1;
    }

    boolean matchesAll() {
        return glob.matches("\\*+");
    }

    /** Whether every text that starts with the prefix matches. */
    public boolean isPrefix() {
        return literals.size() == 2 && QueryEscapes.endsWith(glob, '*');
    }

    /** What every match starts with. */
    public String prefix() {
        return literals.get(0);
    }

    /** The longest text that every match holds after its prefix. */
    public String infix() {
        return literals.stream().skip(1).reduce("", (a, b) -> b.length() > a.length() ? b : a);
    }

    public boolean matches(String folded) {
        return Glob.matchesWithEscapes(glob, folded);
    }
}
