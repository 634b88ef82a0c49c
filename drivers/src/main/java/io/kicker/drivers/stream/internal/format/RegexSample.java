package io.kicker.drivers.stream.internal.format;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes up a short text that a regular expression is likely to match, for a simulated instrument's reply. It takes the
 * first of all alternatives, and ignores anchors and look-arounds.
 */
final class RegexSample {
    private static final int LONGEST = 100_000;
    private static final String PREFERRED = "0aA ";
    private static final Pattern TOKEN = Pattern.compile("""
            (?<ignored> \\(\\?[a-zA-Z-]++\\) | [$^] | \\\\[bBAzZG] )
            | (?<open> \\( (?: \\?(?<look><?[=!]) | (?<plain>\\?[a-zA-Z-]*+[:>]) | \\?<\\w++> )? )
            | (?: (?<optional>[*?]) | \\+ | \\{(?<least>\\d++)[^}]*+} ) (?<quantifier>[?+]?)
            | (?<set> \\[ (?:\\\\.|[^]])*+ ] | \\\\x\\w\\w | \\\\\\w(?:\\{\\D[^}]*+})? | \\. )
            | \\\\?(?<literal>.)
            """, Pattern.COMMENTS | Pattern.DOTALL);

    /**
     * A group that is being written.
     *
     * @param cut where its first alternative ended, or -1
     */
    private record Group(int start, boolean wanted, boolean look, int cut) {}

    private final StringBuilder text = new StringBuilder();
    private final Deque<Group> open = new ArrayDeque<>();
    private final int wanted;
    private final @Nullable String value;
    private int groups;
    private int lastAtom;
    private int wantedAt = -1;

    private RegexSample(int wanted, @Nullable String value) {
        this.wanted = wanted;
        this.value = value;
    }

    /** Gives the text, in which a group holds the value if there is one. Group 0 is the whole. */
    static String of(Regex regex, int group, @Nullable String value) {
        var sample = new RegexSample(group, value);
        sample.open.push(new Group(0, group == 0, false, -1));
        for (Matcher token = TOKEN.matcher(regex.source()); token.find(); ) {
            sample.add(token);
        }
        sample.close();
        return sample.text.toString();
    }

    private void add(Matcher token) {
        if (token.group("open") != null) {
            boolean look = token.group("look") != null;
            boolean captures = !look && token.group("plain") == null;
            open.push(new Group(text.length(), captures && ++groups == wanted, look, -1));
        } else if (token.group("quantifier") != null) {
            String least = token.group("least");
            repeat(token.group("optional") != null ? 0 : least == null ? 1 : Double.parseDouble(least));
        } else if (token.group().equals(")") && open.size() > 1) {
            close();
        } else if (token.group().equals("|")) {
            Group group = open.pop();
            open.push(group.cut >= 0 ? group : new Group(group.start, group.wanted, group.look, text.length()));
        } else if (token.group("ignored") == null) {
            lastAtom = text.length();
            text.append(token.group("set") == null ? token.group("literal") : memberOf(token.group()));
        }
    }

    private void close() {
        Group group = open.pop();
        text.setLength(Math.min(text.length(), group.look ? group.start : group.cut < 0 ? text.length() : group.cut));
        lastAtom = Math.min(group.start, text.length());
        if (group.wanted) {
            wantedAt = lastAtom;
            text.replace(lastAtom, text.length(), value == null ? text.substring(lastAtom) : value);
        }
    }

    /** What holds the wanted group is not left out, even if it is optional. */
    private void repeat(double least) {
        String atom = text.substring(lastAtom);
        double count = Math.max(least, wantedAt >= lastAtom && !atom.isEmpty() ? 1 : 0);
        if (lastAtom + count * atom.length() > LONGEST) {
            throw new FormatException("a match of the regular expression would be too long");
        }
        text.replace(lastAtom, text.length(), atom.repeat((int) count));
    }

    private static String memberOf(String set) {
        try {
            return IntStream.concat(PREFERRED.chars(), IntStream.range(1, 256))
                    .mapToObj(Character::toString)
                    .filter(Pattern.compile(set, Pattern.UNIX_LINES).asMatchPredicate())
                    .findFirst()
                    .orElse("");
        } catch (PatternSyntaxException notByItself) {
            return "";
        }
    }
}
