package io.kicker.services.gather.internal.snapshot;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.PvJson;
import io.kicker.services.gather.internal.GatherNames;
import io.kicker.text.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads back what {@link SnapshotWriter} wrote, also after an editor or a spreadsheet has saved it. */
public final class SnapshotReader {
    private static final int MOST_TITLE_LINES = 50;

    /** What follows a table's value; or text in quotes, which may look like that. */
    private static final Pattern AFTER_VALUE = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|\\s(NO_ALARM|MINOR|MAJOR|INVALID|UNDEFINED)\\s++(?:-|\\d{4}-\\S+Z)(?:\\s|$)",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern GOOD = Pattern.compile("|NO.ALARM|MINOR|MAJOR|[012]", Pattern.CASE_INSENSITIVE);
    private static final Pattern GROUPED_OR_DECIMAL = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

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
    public static Saved read(String text) throws IOException {
        var reader = new SnapshotReader();
        if (text.stripLeading().startsWith("{")) {
            reader.readJson(text);
        } else {
            reader.readLines(text.lines().toList());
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
            return fromJson(JsonReader.read(text));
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
        if (!(JsonReader.read(text) instanceof Map<?, ?> document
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

    private void readLines(List<String> lines) throws IOException {
        for (int header = 0; header < Math.min(lines.size(), MOST_TITLE_LINES); header++) {
            String line = lines.get(header).toLowerCase(Locale.ROOT);
            for (char separator : new char[] {',', ';', '\t'}) {
                List<String> titles = Pattern.compile(String.valueOf(separator))
                        .splitAsStream(line)
                        .map(title -> title.replace('"', ' ').strip())
                        .toList();
                if (titles.contains("name") && titles.contains("value")) {
                    readCsv(lines, header + 1, separator, titles);
                    return;
                }
            }
            if (line.strip().matches("name\\s+value(\\s.*)?")) {
                readTable(lines, header + 1);
                return;
            }
        }
        throw new IllegalArgumentException("there is no header with the columns name and value");
    }

    private void readTable(List<String> lines, int first) {
        for (int i = first; i < lines.size(); i++) {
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

    private void readCsv(List<String> lines, int first, char separator, List<String> titles) throws IOException {
        int nameColumn = titles.indexOf("name");
        int valueColumn = titles.indexOf("value");
        int severityColumn = titles.indexOf("severity");
        var rows = new CsvMapper()
                .readerForListOf(String.class)
                .with(CsvParser.Feature.WRAP_AS_ARRAY)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator));
        int columns = lines.get(first - 1).split(String.valueOf(separator), -1).length;
        for (int i = first; i < lines.size(); i++) {
            var cells = new ArrayList<String>();
            try (MappingIterator<List<String>> parsed = rows.readValues(lines.get(i))) {
                cells.addAll(parsed.hasNextValue() ? parsed.nextValue() : List.of());
            } catch (JsonProcessingException e) {
                throw new IllegalArgumentException("line " + (i + 1) + ": " + e.getOriginalMessage(), e);
            }
            if (!cells.stream().allMatch(String::isBlank) && !cells.get(0).startsWith("#")) {
                atLine(i + 1, () -> {
                    if (cells.size() <= Math.max(nameColumn, valueColumn)
                            || cells.stream().skip(columns).anyMatch(cell -> !cell.isBlank())) {
                        throw new IllegalArgumentException(
                                "it has " + cells.size() + " cells, and the header " + columns);
                    }
                    add(
                            cells.get(nameColumn).strip().replaceFirst("^'", ""),
                            value(withDecimalPoint(cells.get(valueColumn).strip(), separator)),
                            severityColumn >= 0 && severityColumn < cells.size() ? cells.get(severityColumn) : "");
                });
            }
        }
    }

    /** Where spreadsheets separate cells by semicolons, they write decimal commas. */
    private static String withDecimalPoint(String cell, char separator) {
        if (separator != ';' && GROUPED_OR_DECIMAL.matcher(cell).matches()) {
            throw new IllegalArgumentException(
                    cell + " could be a fraction or thousands; write it with a decimal point, or without the comma");
        }
        return cell.matches("[+-]?\\d+,\\d+([eE][+-]?\\d+)?") ? cell.replace(',', '.') : cell;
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
