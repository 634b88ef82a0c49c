package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Alternative patterns, of which one must match.
 *
 * @param literals those without wildcards, folded
 */
public record Patterns(Set<String> literals, List<QueryPattern> globs) {
    public static final Patterns ALL = of(List.of("*"));

    private static final int MAX_LENGTH = 2 * ItemTexts.MAX_VALUE;

    public static Patterns of(List<String> patterns) {
        var literals = new HashSet<String>();
        var globs = new ArrayList<QueryPattern>();
        for (String pattern : patterns) {
            if (!pattern.isEmpty()) {
                ItemTexts.check("a pattern", pattern, MAX_LENGTH);
            }
            var glob = QueryPattern.of(pattern);
            if (glob.isLiteral()) {
                literals.add(glob.prefix());
            } else {
                globs.add(glob);
            }
        }
        return new Patterns(literals, globs);
    }

    /** Cuts a value at each {@code |}, {@code ,} and {@code ;} that has no backslash before it. */
    public static List<String> split(String value) {
        return QueryEscapes.split(value, "|,;").stream()
                .map(QueryEscapes::strip)
                .toList();
    }

    public boolean matchesAll() {
        return globs.stream().anyMatch(QueryPattern::matchesAll);
    }

    public boolean matches(String text) {
        return matchesFolded(ItemTexts.fold(text));
    }

    public boolean matchesFolded(String folded) {
        for (QueryPattern glob : globs) {
            if (glob.matches(folded)) {
                return true;
            }
        }
        return literals.contains(folded);
    }
}
