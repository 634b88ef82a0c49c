package io.kicker.bench.internal.server;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The records that every server is given. No benchmark touches a name outside {@link #PREFIX}. */
public final class BenchDatabase {
    public static final String PREFIX = "kicker:bench:";

    /** The last record in the file. It holds {@link #VERSION}. */
    public static final String MARKER = PREFIX + "version";

    static final int VERSION = 1;

    private static final int SCALARS = 10_000;
    private static final int WAVEFORMS = 10;
    private static final int LONGEST_WAVEFORM = 1_000_000;

    private BenchDatabase() {}

    /** Up to 10,000 calc records that add one each time they are processed. */
    public static List<String> counters(int count) {
        return names("count:", count, SCALARS);
    }

    /** Up to 10,000 ao records. */
    public static List<String> outputs(int count) {
        return names("out:", count, SCALARS);
    }

    /** Ten waveforms of doubles, with room for the least power of ten that holds this many. */
    public static List<String> waveforms(int elements) {
        if (elements < 1 || elements > LONGEST_WAVEFORM) {
            throw new IllegalArgumentException(
                    "waveforms hold 1 to " + LONGEST_WAVEFORM + " elements, not " + elements);
        }
        int capacity = 1;
        while (capacity < elements) {
            capacity *= 10;
        }
        return names("wave" + capacity + ":", WAVEFORMS, WAVEFORMS);
    }

    private static List<String> names(String kind, int count, int most) {
        if (count < 1 || count > most) {
            throw new IllegalArgumentException("there may be from 1 to " + most + " channels, not " + count);
        }
        return IntStream.range(0, count).mapToObj(i -> PREFIX + kind + i).toList();
    }

    /** The text of the {@code .db} file. */
    public static String text() {
        var text = new StringBuilder("# The records that 'kicker bench' reads and writes.\n");
        counters(SCALARS).forEach(name -> record(text, "calc", name, "field(CALC, \"VAL+1\")"));
        outputs(SCALARS).forEach(name -> record(text, "ao", name, "field(VAL, \"0\")"));
        for (int capacity = 1; capacity <= LONGEST_WAVEFORM; capacity *= 10) {
            waveformRecords(capacity).forEach(line -> text.append(line).append('\n'));
        }
        record(text, "ai", MARKER, "field(VAL, \"" + VERSION + "\") field(PINI, \"YES\")");
        return text.toString();
    }

    /** The lines of that file that hold the {@link #waveforms} of one capacity. */
    public static Stream<String> waveformRecords(int capacity) {
        String fields = "field(FTVL, \"DOUBLE\") field(NELM, \"" + capacity + "\")";
        return waveforms(capacity).stream().map(name -> line("waveform", name, fields));
    }

    /** Access rules for that file, under which anyone may read and one user may write. */
    static String accessRules(String user) {
        return "UAG(operators) { \"" + user
                + "\" }\nASG(DEFAULT) {\n RULE(1, READ)\n RULE(1, WRITE) { UAG(operators) }\n}";
    }

    /** The name of a record in {@link #passive} and {@link #scanned}. */
    public static String numbered(int number) {
        return PREFIX + "item:" + number;
    }

    /** The lines of another file: ai records that hold their numbers. */
    public static Stream<String> passive(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> line("ai", numbered(i), "field(VAL, \"" + i + "\") field(EGU, \"mA\")"));
    }

    /** The lines of another file: calc records that add one ten times a second. */
    public static Stream<String> scanned(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> line("calc", numbered(i), "field(CALC, \"VAL+1\") field(SCAN, \".1 second\")"));
    }

    /** One record, as a line of a file. */
    public static String line(String type, String name, String fields) {
        return "record(" + type + ", \"" + name + "\") { " + fields + " }";
    }

    private static void record(StringBuilder text, String type, String name, String fields) {
        text.append(line(type, name, fields)).append('\n');
    }
}
