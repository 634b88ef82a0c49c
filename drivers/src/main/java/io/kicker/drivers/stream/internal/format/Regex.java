package io.kicker.drivers.stream.internal.format;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression in PCRE's notation, whose searches take a bounded number of steps. */
final class Regex {
    /** So that a long message may still be passed over a few times. */
    private static final int STEPS_PER_BYTE = 16;

    /** One token of PCRE that Java spells otherwise, or that must be passed over whole. */
    private static final Pattern TOKEN = Pattern.compile("""
            \\\\Q.*?(?:\\\\E|$) | \\\\[xpPkg]\\{[^}]*+} | \\\\.
            | \\[ (?<negated>\\^?+) (?<members> ]?+ (?: \\[:\\^?[a-z]++:] | \\\\. | [^]] )*+ ) ]
            | \\{\\d++(?:,\\d*+)?} | \\{ | \\(\\?P(?=<) | \\(\\?\\#[^)]*+\\) | \\(\\?[a-z]*+U
            """, Pattern.COMMENTS | Pattern.DOTALL);

    private static final Pattern MEMBER = Pattern.compile("\\[:(\\^?)([a-z]++):]|\\\\.|[\\[\\]&]", Pattern.DOTALL);

    private final Pattern pattern;
    private final StreamLimits limits;

    Regex(List<Symbol> symbols, StreamLimits limits) {
        this.limits = limits;
        if (symbols.size() > StreamLimits.REGEX_LENGTH) {
            throw new FormatException("a regular expression has at most " + StreamLimits.REGEX_LENGTH + " characters");
        }
        var source = new StringBuilder();
        symbols.forEach(symbol -> source.append(spell(symbol)));
        try {
            String java = TOKEN.matcher(source).replaceAll(token -> Matcher.quoteReplacement(inJava(token)));
            pattern = Pattern.compile(java, Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw new FormatException("the regular expression is faulty: " + new Bytes(e.getDescription()));
        }
    }

    int groupCount() {
        return pattern.matcher("").groupCount();
    }

    /** In Java's notation. */
    String source() {
        return pattern.pattern();
    }

    /** A matcher for {@link #find}, whose searches share one allowance of steps. */
    Matcher matcher(String text) {
        return pattern.matcher(new Metered(text));
    }

    /** Searches as if the text were only what lies between the two positions. */
    static boolean find(Matcher matcher, int from, int to) {
        try {
            return matcher.region(from, to).find();
        } catch (StackOverflowError e) {
            throw new FormatException("the regular expression repeats a group too often; repeat a [set] instead");
        }
    }

    private static String spell(Symbol symbol) {
        return switch (symbol.kind()) {
            case PLAIN -> String.valueOf(symbol.value());
            case ESCAPED -> "\\" + symbol.value();
            case CODE -> "\\x" + HexFormat.of().toHexDigits((byte) symbol.value());
        };
    }

    private static String inJava(MatchResult token) {
        String text = token.group();
        if (token.group(2) != null) {
            String members = MEMBER.matcher(token.group(2)).replaceAll(Regex::memberInJava);
            return "[" + token.group(1) + members + "]";
        }
        if (text.startsWith("(?") && text.endsWith("U")) { // Java would take it for another flag.
            throw new FormatException("the flag U of regular expressions is not supported; write *? and +? instead");
        }
        return switch (text) {
            case "{" -> "\\{";
            case "\\N" -> "[^\\n]";
            case "(?P" -> "(?";
            default -> text.startsWith("(?#") ? "" : text;
        };
    }

    private static String memberInJava(MatchResult member) {
        String name = member.group(2);
        if (name == null) {
            return Matcher.quoteReplacement(member.group().length() == 1 ? "\\" + member.group() : member.group());
        }
        boolean negated = !member.group(1).isEmpty();
        String java = switch (name) {
            case "word" -> negated ? "W" : "w";
            case "ascii" -> (negated ? "P" : "p") + "{ASCII}";
            case "xdigit" -> (negated ? "P" : "p") + "{XDigit}";
            default -> (negated ? "P{" : "p{") + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
        return Matcher.quoteReplacement("\\" + java);
    }

    /** Text that counts how often it is read. */
    private final class Metered implements CharSequence {
        private final String text;
        private long stepsLeft;

        Metered(String text) {
            this.text = text;
            stepsLeft = limits.get(StreamLimits.MATCH_STEPS) + (long) STEPS_PER_BYTE * text.length();
        }

        @Override
        public char charAt(int index) {
            if (stepsLeft-- == 0) {
                throw new FormatException(
                        "the regular expression takes more than " + limits.describe(StreamLimits.MATCH_STEPS, "steps"));
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
