package io.kicker.services.gather.shared;

import io.kicker.ioc.file.Sheet;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.PvJson;
import io.kicker.text.JsonReader;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads back what {@link SnapshotWriter} wrote, also after an editor or a spreadsheet has saved it. */
public final class SnapshotReader {
    private static final Pattern TABLE_HEADER = Pattern.compile("(?i)\\s*name\\s+value(\\s.*)?");

    /** Matches the severity and time after a table's value. It also matches quoted text, so as to skip what is inside. */
    private static final Pattern AFTER_VALUE = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|\\s(NO_ALARM|MINOR|MAJOR|INVALID|UNDEFINED)\\s++(?:-|\\d{4}-\\S+Z)(?:\\s|$)",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern GOOD = Pattern.compile("|NO.ALARM|MINOR|MAJOR|[012]", Pattern.CASE_INSENSITIVE);

    private final Map<String, Any> values = new LinkedHashMap<>();
    private final Set<String> invalid = new LinkedHashSet<>();

    /**
     * What a snapshot holds. Names are without their protocols.
     *
     * @param values empty for a member that was missing
     * @param invalid the members that have a value, but whose reading was not good
     */
    public record Saved(Map<String, Any> values, Set<String> invalid) {}

    private SnapshotReader() {}

    /** Reads any of the forms. A fault is an {@link IllegalArgumentException} that gives its line. */
    public static Saved read(String text) {
        var reader = new SnapshotReader();
        if (text.stripLeading().startsWith("{")) {
            reader.readJson(text);
        } else {
            Sheet.read(text, List.of("name", "value"), List.of("value"))
                    .ifPresentOrElse(
                            rows -> rows.forEach(reader::readCsv),
                            () -> reader.readTable(text.lines().toList()));
        }
        return new Saved(reader.values, reader.invalid);
    }

    /** A value as it is typed: JSON, or else plain text. NaN and nothing stand for a missing one. */
    public static Any value(String cell) {
        String text = cell.strip();
        if (text.isEmpty() || text.equalsIgnoreCase("NaN")) {
            return Any.EMPTY;
        }
        try {
            return fromJson(JsonReader.read(text, Settings.ofProcess()));
        } catch (IllegalArgumentException e) {
            if ("[{\"".indexOf(text.charAt(0)) >= 0) {
                throw e;
            }
            return Any.of(text);
        }
    }

    /** Text stays text, even "NaN": only the member knows whether it holds a number. */
    private static Any fromJson(@Nullable Object json) {
        boolean text = json instanceof String
                || (json instanceof List<?> items && items.stream().allMatch(String.class::isInstance));
        return text ? Any.of(json) : PvJson.read(PvJson.write(json));
    }

    private void readJson(String text) {
        if (!(JsonReader.read(text, Settings.ofProcess()) instanceof Map<?, ?> document
                && document.get("members") instanceof List<?> members)) {
            throw new IllegalArgumentException("expected the JSON that 'kicker gather get --json' prints");
        }
        if (!(document.get("version") instanceof Number version)) {
            throw new IllegalArgumentException(
                    "\"version\" must be a number without quotes, such as " + SnapshotWriter.VERSION);
        } else if (version.doubleValue() != SnapshotWriter.VERSION) {
            throw new IllegalArgumentException(
                    "this Kicker reads version " + SnapshotWriter.VERSION + " of the format, not " + version);
        }
        for (Object entry : members) {
            if (!(entry instanceof Map<?, ?> member
                    && member.get("name") instanceof String name
                    && member.containsKey("value"))) {
                throw new IllegalArgumentException("each member needs a name and a value");
            }
            add(name, fromJson(member.get("value")), Objects.toString(member.get("severity"), ""));
        }
    }

    private void readTable(List<String> lines) {
        int header = IntStream.range(0, lines.size())
                .filter(i -> TABLE_HEADER.matcher(lines.get(i)).matches())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no header with the columns name and value"));
        for (int i = header + 1; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                String[] row = line.split("\\s++", 2);
                atLine(i + 1, () -> {
                    if (row.length < 2) {
                        throw new IllegalArgumentException("expected a name and a value");
                    }
                    AFTER_VALUE
                            .matcher(row[1])
                            .results()
                            .filter(match -> match.group(1) != null)
                            .findFirst()
                            .ifPresentOrElse(
                                    match -> add(row[0], value(row[1].substring(0, match.start())), match.group(1)),
                                    () -> add(row[0], value(row[1]), ""));
                });
            }
        }
    }

    private void readCsv(Sheet.Row row) {
        atLine(
                row.line(),
                () -> add(row.text("name").replaceFirst("^'", ""), value(row.text("value")), row.text("severity")));
    }

    private void add(String name, Any value, String severity) {
        if (value.value() != null && !GOOD.matcher(severity.strip()).matches()) {
            invalid.add(GatherNames.withoutProtocol(name));
        }
        Any earlier = values.putIfAbsent(GatherNames.withoutProtocol(name), value);
        if (earlier != null && !earlier.equals(value)) {
            throw new IllegalArgumentException(name + " is given twice, with different values");
        }
    }

    private static void atLine(int number, Runnable work) {
        try {
            work.run();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("line " + number + ": " + e.getMessage(), e);
        }
    }
}
