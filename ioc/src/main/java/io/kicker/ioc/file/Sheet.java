package io.kicker.ioc.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A {@link Table} that fits in memory, and whose columns are known by their headings. */
public final class Sheet {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d+[,.]\\d+([eE][-+]?\\d+)?");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[,.]\\d{3}");

    /** The cells of one row, by their headings in lower case. */
    public record Row(int line, Map<String, String> cells) {
        /** Empty if there is no such column. */
        public String text(String column) {
            return cells.getOrDefault(column, "");
        }
    }

    private Sheet() {}

    /**
     * Reads the rows under the first one that has the required headings, without comments and repeated headers.
     *
     * @param numeric the columns in which a decimal comma becomes a point
     * @return empty if there is no such header
     * @throws IllegalArgumentException with the line of a fault, such as a {@code 1,234} that could be either number
     */
    public static Optional<List<Row>> read(String text, List<String> required, List<String> numeric) {
        TextFile file = TextFile.of("table", text.getBytes(UTF_8));
        int rowLength = text.length() + 64;
        try {
            Table table = Table.find(
                            file, Table.SEPARATORS, row -> headings(row).containsAll(required), rowLength)
                    .orElse(null);
            if (table == null) {
                return Optional.empty();
            }
            List<String> headings = headings(table.first());
            for (String heading : headings) {
                if (!heading.isEmpty() && Collections.frequency(headings, heading) > 1) {
                    throw fault(table.first().line(), "two columns have the heading " + Printable.quote(heading));
                }
            }
            var rows = new ArrayList<Row>();
            table.forEach(
                    row -> {
                        if (row.line() > table.first().line()
                                && !row.mayBeComment()
                                && !headings(row).equals(headings)) {
                            rows.add(byHeading(row, headings));
                        }
                    },
                    rowLength);
            useDecimalPoints(rows, numeric, table.separator());
            return Optional.of(rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> headings(Table.Row row) {
        return row.cells().stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
    }

    private static Row byHeading(Table.Row row, List<String> headings) {
        if (row.cells().size() > headings.size()) {
            throw fault(row.line(), "there are more cells than headings; quote a cell that holds the separator");
        }
        var cells = new HashMap<String, String>();
        for (int i = 0; i < row.cells().size(); i++) {
            cells.put(headings.get(i), row.cell(i));
        }
        return new Row(row.line(), cells);
    }

    /** The table's other numbers decide what 1,234 and 1.234 mean. Spreadsheets use semicolons with decimal commas. */
    private static void useDecimalPoints(List<Row> rows, List<String> numeric, char separator) {
        List<String> clear = rows.stream()
                .flatMap(row -> numeric.stream().map(row::text))
                .filter(DECIMAL.asMatchPredicate()
                        .and(MAYBE_THOUSANDS.asMatchPredicate().negate()))
                .toList();
        boolean commas = clear.stream().anyMatch(cell -> cell.contains(","));
        boolean onlyCommas = (commas || separator == ';') && clear.stream().noneMatch(cell -> cell.contains("."));
        for (Row row : rows) {
            for (String column : numeric) {
                String cell = row.text(column);
                if (MAYBE_THOUSANDS.matcher(cell).matches() && (cell.contains(",") ? !onlyCommas : commas)) {
                    String whole = cell.replaceAll("[,.]", "");
                    throw fault(
                            row.line(), "%s '%s' is ambiguous: write %s or %s0".formatted(column, cell, whole, cell));
                } else if (DECIMAL.matcher(cell).matches()) {
                    row.cells.put(column, cell.replace(',', '.'));
                }
            }
        }
    }

    private static IllegalArgumentException fault(int line, String cause) {
        return new IllegalArgumentException("line " + line + ": " + cause);
    }
}
