package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a message is about: its words, numbers and unusual signs, without its values and the marks that tell a query from
 * a setting. {@code SETP 1,%f} and {@code SETP? 1} have the same.
 */
record Stem(List<String> words) {
    private static final Pattern WORD = Pattern.compile("[A-Za-z]+|\\d+|[^ \t\r\n?=,:;!_()\"']");

    /** How the word that sets and the one that asks may begin, when they are otherwise the same. */
    private static final Map<String, List<String>> VERBS = Map.of(
            "SET", List.of("GET", "READ"),
            "PUT", List.of("GET"),
            "WRITE", List.of("READ"),
            "OUT", List.of("IN"),
            "WR", List.of("RD"),
            "W", List.of("R"),
            "S", List.of("G", "Q"));

    /** What a query may have in front, where the setting has no verb. With READ it would be a measurement. */
    private static final List<String> ADDED_VERBS = List.of("GET", "PRINT");

    /** A format that chooses a channel belongs to the stem. */
    static Stem of(List<Part> parts, Set<String> channels) {
        var words = new ArrayList<String>();
        for (Part part : parts) {
            if (part instanceof FixedPart.Literal literal) {
                words.addAll(wordsOf(literal.bytes().latin1()));
            } else if (part instanceof Format format && Shape.isChannel(format, channels)) {
                words.add(Shape.FORMAT + format.redirection());
            }
        }
        return new Stem(words);
    }

    /** Short commands often differ only in their case. */
    private static List<String> wordsOf(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(word -> word.length() > 2 ? word.toUpperCase(Locale.ROOT) : word)
                .toList();
    }

    /** The stem of the one command that holds the values, in a message that has several: {@code REM;VOLT %f;*WAI}. */
    static Stem ofStatement(List<Part> parts, Set<String> channels) {
        String shape = Shape.ofRequest(parts);
        List<String> holding = Stream.of(shape.split("[;\r\n]", -1))
                .filter(statement -> statement.indexOf(Shape.FORMAT) >= 0)
                .toList();
        if (holding.size() != 1
                || Shape.formats(parts).stream().anyMatch(format -> Shape.isChannel(format, channels))) {
            return of(parts, channels);
        }
        return new Stem(wordsOf(holding.get(0).replaceAll(Shape.FORMAT + ".*?" + Shape.FORMAT, " ")));
    }

    /** Whether it has a letter or a digit. One without could be anything. */
    boolean isTelling() {
        return words.stream().anyMatch(word -> word.matches("[A-Za-z\\d]+"));
    }

    Stem withoutNumbers() {
        return new Stem(words.stream().filter(word -> !word.matches("\\d+")).toList());
    }

    /** A request that only fetches, as ENQ does, adds nothing to those before it. */
    Stem then(Stem next) {
        return isTelling() && !next.isTelling()
                ? this
                : new Stem(Stream.concat(words.stream(), next.words.stream()).toList());
    }

    /** The stems that the query for this setting may have by another verb: {@code IN_SP_00} for {@code OUT_SP_00}. */
    List<Stem> withVerbOfQuery() {
        int first = IntStream.range(0, words.size())
                .filter(i -> words.get(i).matches("[A-Za-z]+"))
                .findFirst()
                .orElse(-1);
        if (first < 0) {
            return List.of();
        }
        var stems = new ArrayList<Stem>();
        ADDED_VERBS.forEach(verb -> stems.add(replacing(0, verb + " " + words.get(0))));
        String word = words.get(first);
        VERBS.forEach((sets, asking) -> {
            // A verb, with at most a letter after it, says too little of what is meant.
            if (word.toUpperCase(Locale.ROOT).startsWith(sets)
                    && (words.size() > 1 || word.length() > Math.max(2, sets.length()))) {
                for (String verb : asking) {
                    String inItsCase = Character.isLowerCase(word.charAt(0)) ? verb.toLowerCase(Locale.ROOT) : verb;
                    stems.add(replacing(first, inItsCase + word.substring(sets.length())));
                }
            }
        });
        return stems;
    }

    private Stem replacing(int index, String text) {
        var changed = new ArrayList<>(words.subList(0, index));
        changed.addAll(wordsOf(text));
        changed.addAll(words.subList(index + 1, words.size()));
        return new Stem(changed);
    }
}
