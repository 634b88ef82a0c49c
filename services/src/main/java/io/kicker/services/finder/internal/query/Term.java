package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.regex.Pattern;

/**
 * One word of a query as people type it: a glob for the name, a parameter's {@code key=value}, or a comparison such as
 * {@code sEnd<100}.
 *
 * @param operator empty for a glob of the name, whose key is {@code ~name}
 */
public record Term(String key, String operator, String value) {
    /** Names may hold angle brackets, as {@code SR:BPM<1>:X} does. */
    private static final Pattern BRACKETS = Pattern.compile("<[^<>=]+>");

    public static Term of(String text) {
        int at = QueryEscapes.indexOfAny(text, BRACKETS.matcher(text).find() ? "=" : "=<>", 0);
        if (at < 0) {
            return new Term("~name", "", text);
        }
        int end = text.charAt(at) != '=' && text.startsWith("=", at + 1) ? at + 2 : at + 1;
        String operator = text.substring(at, end);
        if (at == 0) {
            String form = operator.equals("=") ? "=GLOB" : operator + "NUMBER";
            throw FinderException.invalid(
                    ItemTexts.quote(text) + " names no property; write PROPERTY" + form + " without blanks");
        }
        return new Term(text.substring(0, at), operator, text.substring(end));
    }

    public boolean isComparison() {
        return operator.startsWith("<") || operator.startsWith(">");
    }

    public boolean isNegated() {
        return !isComparison() && QueryEscapes.endsWith(key.strip(), '!');
    }

    /** The pattern for the property, or the keyword. */
    public String subject() {
        String stripped = QueryEscapes.strip(key);
        return isNegated() ? QueryEscapes.strip(stripped.substring(0, stripped.length() - 1)) : stripped;
    }

    @Override
    public String toString() {
        return operator.isEmpty() ? value : key + operator + value;
    }
}
