package io.kicker.drivers.stream.internal.simulated;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the names of records and protocols say about which read-back belongs to which set-point. */
final class Names {
    private static final Pattern BOUNDARY = Pattern.compile("[^A-Za-z\\d]+|(?<=[a-z\\d])(?=[A-Z])");
    private static final Set<String> SETS = Set.of("SET", "SP", "DMD", "WR", "WRITE", "SEL", "CMD");
    private static final Set<String> READS_BACK = Set.of("RBV", "RB", "READBACK");
    private static final Set<String> READS = Set.of("GET", "RD", "READ", "STS");
    private static final Pattern VERB = Pattern.compile("^(set|get|write|read)|(set|get|write|read)$");

    private Names() {}

    private static List<String> wordsOf(String name) {
        return BOUNDARY.splitAsStream(name)
                .map(word -> word.toUpperCase(Locale.ROOT))
                .toList();
    }

    private static String without(String name, Set<String> words) {
        // The colons keep A1:2 apart from A12.
        return wordsOf(name).stream().filter(word -> !words.contains(word)).collect(Collectors.joining(":"));
    }

    /** What a record reads back, if it is named as a read-back: {@code T:SP} for {@code T:SP_RBV}. */
    static Optional<String> readBackBy(String record) {
        return wordsOf(record).stream().anyMatch(READS_BACK::contains)
                ? Optional.of(without(record, READS_BACK))
                : Optional.empty();
    }

    /** What a read-back of this set-point may be {@linkplain #readBackBy named after}, the likelier first. */
    static List<String> ofSetPoint(String record) {
        return List.of(without(record, Set.of()), without(record, SETS));
    }

    /** Equal for two records whose own names and whose protocols' names differ only in words such as set and get. */
    static String subject(String record, String protocol) {
        String words = without(without(record, SETS), READS);
        return words + " "
                + VERB.matcher(protocol.toLowerCase(Locale.ROOT).replace("_", ""))
                        .replaceFirst("");
    }
}
