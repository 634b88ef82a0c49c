package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A pattern for a whole string, ignoring case, with {@code *} and {@code ?}. All the text it takes or gives is folded. */
public final class Glob {
    static final String SEPARATORS = "|,;";

    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private final int[] symbols;
    private final List<String> literals = new ArrayList<>();

    Glob(String pattern) {
        String folded = ItemTexts.fold(pattern);
        var parsed = IntStream.builder();
        var literal = new StringBuilder();
        for (int i = 0; i < folded.length(); ) {
            boolean escaped = QueryEscapes.isAt(folded, i);
            int c = folded.codePointAt(escaped ? ++i : i);
            i += Character.charCount(c);
            if (escaped || (c != '*' && c != '?')) {
                parsed.add(c);
                literal.appendCodePoint(c);
            } else {
                parsed.add(c == '*' ? ANY_RUN : ANY_ONE);
                literals.add(literal.toString());
                literal.setLength(0);
            }
        }
        literals.add(literal.toString());
        symbols = parsed.build().toArray();
    }

    boolean isLiteral() {
        return literals.size() == 1;
    }

    boolean matchesAll() {
        return symbols.length > 0 && IntStream.of(symbols).allMatch(symbol -> symbol == ANY_RUN);
    }

    /** Whether all that starts with the prefix matches. */
    public boolean isPrefix() {
        return literals.size() == 2 && symbols[symbols.length - 1] == ANY_RUN;
    }

    /** What every match starts with. */
    public String prefix() {
        return literals.get(0);
    }

    /** The longest text that every match holds after its prefix. */
    public String infix() {
        return literals.stream().skip(1).reduce("", (a, b) -> b.length() > a.length() ? b : a);
    }

    /** Goes back only to the last {@code *}, so the cost is at most the product of the two lengths. */
    public boolean matches(String folded) {
        int next = 0;
        int afterStar = -1;
        int retryAt = 0;
        for (int at = 0; at < folded.length(); ) {
            int c = folded.codePointAt(at);
            if (next < symbols.length && symbols[next] == ANY_RUN) {
                afterStar = ++next;
                retryAt = at;
                if (next == symbols.length) {
                    return true;
                }
            } else if (next < symbols.length && (symbols[next] == c || symbols[next] == ANY_ONE)) {
                next++;
                at += Character.charCount(c);
            } else if (afterStar >= 0) {
                retryAt += Character.charCount(folded.codePointAt(retryAt));
                at = retryAt;
                next = afterStar;
            } else {
                return false;
            }
        }
        while (next < symbols.length && symbols[next] == ANY_RUN) {
            next++;
        }
        return next == symbols.length;
    }
}
