package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;

/** {@code %#/regex/text/}: changes the output so far, or the input that is still to come. */
final class Substitution implements FixedPart {
    private final Regex regex;
    private final List<Function<MatchResult, String>> replacement;
    private final FormatSpec spec;
    private final Direction direction;
    private final Location location;
    private final StreamLimits limits;

    Substitution(
            Regex regex,
            List<Symbol> replacement,
            FormatSpec spec,
            Direction direction,
            Location location,
            StreamLimits limits) {
        this.limits = limits;
        this.regex = regex;
        this.replacement = parse(replacement, regex.groupCount());
        this.spec = spec;
        this.direction = direction;
        this.location = location;
    }

    @Override
    public Location location() {
        return location;
    }

    /** It cannot be undone, so a simulated instrument passes over it. */
    @Override
    public void print(StringBuilder out) {
        if (direction == Direction.OUT) {
            out.replace(0, out.length(), apply(out.toString()));
        }
    }

    @Override
    public boolean match(Input in) {
        if (direction == Direction.IN) {
            in.replaceRest(apply(in.text().substring(in.position())));
        }
        return true;
    }

    @Override
    public String expected(Input in, int matched) {
        return "text for the substitution";
    }

    /** As in StreamDevice, each search sees only what follows the last match, so {@code ^} matches there again. */
    private String apply(String text) {
        int size = Math.min(spec.widthOr(text.length()), text.length());
        int position = spec.has('-') ? text.length() - size : 0;
        int end = position + size;
        int last = spec.precision() > 0 ? spec.precision() : Integer.MAX_VALUE;
        var out = new StringBuilder();
        int copied = 0;
        Matcher matcher = regex.matcher(text);
        for (int count = 1; count <= last && position < end && Regex.find(matcher, position, end); count++) {
            if (spec.precision() <= 0 || spec.has('+') || count == last) {
                out.append(text, copied, matcher.start());
                for (Function<MatchResult, String> piece : replacement) {
                    limits.checkLength(out.append(piece.apply(matcher)));
                }
                copied = matcher.end();
            }
            position = Math.max(matcher.end(), matcher.start() + 1);
        }
        return out.append(text, copied, text.length()).toString();
    }

    private static List<Function<MatchResult, String>> parse(List<Symbol> symbols, int groups) {
        var pieces = new ArrayList<Function<MatchResult, String>>();
        for (int i = 0; i < symbols.size(); i++) {
            Symbol symbol = symbols.get(i);
            char value = symbol.value();
            boolean changesCase = symbol.kind() == Symbol.Kind.ESCAPED && "ULul".indexOf(value) >= 0;
            int named = changesCase && i + 1 < symbols.size() ? groupNamedBy(symbols.get(i + 1)) : -1;
            if (named >= 0 && named <= groups) {
                pieces.add(match -> inCase(value, group(match, named)));
                i++;
            } else if (symbol.is('&')) {
                pieces.add(MatchResult::group);
            } else if (symbol.kind() == Symbol.Kind.CODE && value >= 1 && value <= Math.min(9, groups)) {
                pieces.add(match -> group(match, value));
            } else {
                pieces.add(match -> String.valueOf(value));
            }
        }
        return List.copyOf(pieces);
    }

    private static int groupNamedBy(Symbol symbol) {
        return symbol.is('&') ? 0 : symbol.kind() == Symbol.Kind.PLAIN ? Character.digit(symbol.value(), 10) : -1;
    }

    private static String group(MatchResult match, int group) {
        return Objects.requireNonNullElse(match.group(group), "");
    }

    /** Only ASCII has case here, since the bytes have no known character set. */
    private static String inCase(char mode, String text) {
        char[] bytes = text.toCharArray();
        boolean upper = mode == 'U' || mode == 'u';
        for (int i = 0; i < bytes.length && (i == 0 || Character.isUpperCase(mode)); i++) {
            if (bytes[i] < 0x80) {
                bytes[i] = upper ? Character.toUpperCase(bytes[i]) : Character.toLowerCase(bytes[i]);
            }
        }
        return new String(bytes);
    }
}
