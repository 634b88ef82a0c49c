package io.kicker.models.internal.study;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** A table as a spreadsheet saves it: with commas, semicolons or tabs, perhaps under a title, with empty rows. */
final class Sheet {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[,.]\\d{3}");

    private Sheet() {}

    /** The cells of one row, by the heading of their column in lower case. */
    record Row(int line, Map<String, String> cells, boolean amongDecimalCommas) {
        String text(String column) {
            return cells.getOrDefault(column, "");
        }

        double number(String column) {
            String text = text(column);
            if (MAYBE_THOUSANDS.matcher(text).matches() && (amongDecimalCommas || text.contains(","))) {
                throw new IllegalArgumentException("%s '%s' is ambiguous: write %s or %s0"
                        .formatted(column, text, text.replaceAll("[,.]", ""), text));
            }
            String plain = text.replace(',', '.');
            if (plain.length() > 100 || !DECIMAL.matcher(plain).matches()) {
                throw new IllegalArgumentException(column + " must be a number like 1234.5, not '" + text + "'");
            }
            return Double.parseDouble(plain);
        }
    }

    /** The rows under the first line that has all the required headings. */
    static List<Row> parse(String source, String text, List<String> required) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            for (char separator : new char[] {',', ';', '\t', '|'}) {
                List<String> headings = headings(lines.get(i), separator);
                if (headings.containsAll(required)) {
                    String body = "\n".repeat(i + 1) + String.join("\n", lines.subList(i + 1, lines.size()));
                    return rows(source, body, separator, headings);
                }
            }
        }
        throw new IllegalArgumentException(source + ": no line has the headings " + String.join(", ", required));
    }

    private static List<String> headings(String line, char separator) {
        return Arrays.stream(line.split(Pattern.quote(String.valueOf(separator)), -1))
                .map(heading -> heading.replace("\"", "").strip().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static List<Row> rows(String source, String body, char separator, List<String> headings) {
        for (String heading : headings) {
            if (!heading.isEmpty() && Collections.frequency(headings, heading) > 1) {
                throw new IllegalArgumentException(source + ": two columns have the heading " + heading);
            }
        }
        var rows = new ArrayList<Row>();
        int line = 0;
        try (CsvParser parser = new CsvFactory().createParser(body)) {
            parser.enable(CsvParser.Feature.TRIM_SPACES);
            parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                line = parser.currentLocation().getLineNr();
                var cells = new ArrayList<String>();
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    cells.add(parser.getText().strip());
                }
                if (isData(cells, headings)) {
                    rows.add(row(source, line, cells, headings));
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(source + ":" + line + ": the quotes do not match", e);
        }
        boolean commas = rows.stream()
                .flatMap(row -> row.cells().values().stream())
                .anyMatch(cell -> cell.matches("-?\\d+,\\d+"));
        return rows.stream()
                .map(row -> new Row(row.line(), row.cells(), commas))
                .toList();
    }

    private static boolean isData(List<String> cells, List<String> headings) {
        boolean repeatedHeading = String.join(",", cells).equalsIgnoreCase(String.join(",", headings));
        return !cells.stream().allMatch(String::isEmpty) && !cells.get(0).startsWith("#") && !repeatedHeading;
    }

    private static Row row(String source, int line, List<String> cells, List<String> headings) {
        var byHeading = new HashMap<String, String>();
        for (int i = 0; i < cells.size(); i++) {
            if (i < headings.size()) {
                byHeading.put(headings.get(i), cells.get(i));
            } else if (!cells.get(i).isEmpty()) {
                throw new IllegalArgumentException(source + ":" + line
                        + ": there are more cells than headings; put quotes round a cell that holds the separator");
            }
        }
        return new Row(line, byHeading, false);
    }
}
