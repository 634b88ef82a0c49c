package io.kicker.services.finder.internal.table;

import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out a table's layout from its first rows, as read with one separator. */
final class LayoutFinder {
    static final Pattern PAIR = Pattern.compile("([^=,;\\t]+)=(.*)", Pattern.DOTALL);

    /** On a tie the earlier wins, since a comma is the likeliest to be part of a value. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

    private static final int SAMPLE_ROWS = 200;
    private static final int MAX_TITLE_ROWS = 20;

    private final char separator;
    private final TableOptions options;
    private final List<TableRow> rows = new ArrayList<>();
    private final List<TableRow> data = new ArrayList<>();
    private @Nullable FinderException fault;

    private LayoutFinder(TextFile file, char separator, TableOptions options) throws IOException {
        this.separator = separator;
        this.options = options;
        try (var text = file.open()) {
            var reader = new RowReader(text, separator, Integer.MAX_VALUE);
            for (TableRow row; data.size() < SAMPLE_ROWS && (row = reader.next()) != null; ) {
                if (rows.size() < SAMPLE_ROWS) {
                    rows.add(row);
                }
                if (row.hasData() && !row.isSeparatorHint()) {
                    data.add(row);
                }
            }
        } catch (FinderException e) {
            fault = e;
        }
    }

    static TableLayout find(TextFile file, TableOptions options) throws IOException {
        var readings = new ArrayList<LayoutFinder>();
        for (char separator : options.separator() == null ? SEPARATORS : List.of(options.separator())) {
            readings.add(new LayoutFinder(file, separator, options));
        }
        return readings.stream()
                .max(Comparator.comparingInt(LayoutFinder::headerWidth)
                        .thenComparingLong(reading -> reading.count(reading::fitsGivenColumns))
                        .thenComparingLong(reading -> reading.count(LayoutFinder::hasOnlyPlainPairs))
                        .thenComparingLong(
                                reading -> reading.count(row -> row.cells().size() > 1))
                        .thenComparingInt(reading ->
                                reading.data.stream().mapToInt(TableRow::filled).sum())
                        .thenComparing(reading -> reading.separator == ','
                                && reading.count(row -> row.cells().size() > 1) == 0))
                .orElseThrow()
                .layout();
    }

    private TableLayout layout() {
        TableRow header = header();
        if (!options.columns().isEmpty()) {
            return bare();
        } else if (header != null) {
            return under(header);
        } else if (options.nameColumn() == null && count(LayoutFinder::hasPair) > 0) {
            int titles = leading(row -> !hasPair(row));
            if (hasPair(data.get(titles)) || 2 * count(LayoutFinder::hasPair) > data.size()) {
                return startingAt(titles, List.of(Column.NAME_HEADING), 0, false);
            }
        }
        if (fault != null) {
            throw fault;
        } else if (data.isEmpty()) {
            throw FinderException.invalid("there is no table in the file");
        }
        TableRow widest = data.stream()
                .limit(MAX_TITLE_ROWS)
                .max(Comparator.comparingInt(TableRow::filled))
                .orElseThrow();
        String wanted = options.nameColumn() == null ? "PV, channel or name" : ItemTexts.quote(options.nameColumn());
        throw FinderException.invalid(
                "line " + widest.line() + ": no column is named " + wanted + " in "
                        + ItemTexts.quote(String.join(", ", widest.cells()))
                        + "; say which holds the PVs with --name-column, or if there is no header, name them all with --columns");
    }

    private TableLayout under(TableRow header) {
        List<String> headings = headingsOf(header);
        try {
            List<Column> columns = Column.of(headings, Column.nameIndex(headings, options.nameColumn()));
            return new TableLayout(separator, columns, header.cells(), header.line() + 1, false);
        } catch (FinderException e) {
            throw e.at("line " + header.line());
        }
    }

    private TableLayout bare() {
        List<String> headings = options.columns();
        int nameIndex = Column.nameIndex(headings, options.nameColumn());
        if (nameIndex < 0) {
            throw FinderException.invalid(
                    "one of --columns must be PV, channel or name, or the one given by --name-column");
        }
        TableRow header = header();
        if (header != null && header.cells().size() == headings.size()) {
            return new TableLayout(separator, Column.of(headings, nameIndex), headings, header.line() + 1, true);
        }
        return startingAt(
                leading(row -> row.filled() < Math.max(2, headings.size() / 2 + 1)), headings, nameIndex, true);
    }

    private TableLayout startingAt(int titles, List<String> headings, int nameIndex, boolean bare) {
        int firstLine = titles == 0 ? 1 : data.get(titles - 1).line() + 1;
        return new TableLayout(separator, Column.of(headings, nameIndex), headings, firstLine, bare);
    }

    /** How many rows at the top are a title: unlike the data, and either prose or set apart by an empty row. */
    private int leading(Predicate<TableRow> unlikeData) {
        int titles = 0;
        while (titles < Math.min(MAX_TITLE_ROWS, data.size() - 1)
                && unlikeData.test(data.get(titles))
                && isTitle(data.get(titles))) {
            titles++;
        }
        return titles;
    }

    private boolean isTitle(TableRow row) {
        return row.firstFilled().contains(" ")
                || (row.filled() == 1 && row.firstFilled().matches("\\p{L}+:?"))
                || (!row.firstFilled().matches("(?s)[^:]*+:.+") && isFollowedByAnEmptyRow(row));
    }

    /**
     * The row that names the PVs' column. It must be wider than all above it, or data could pass for a title; and a
     * title such as "Channel" gives way to a wider header below.
     */
    private @Nullable TableRow header() {
        TableRow header = null;
        int widest = 0;
        for (TableRow row : data.subList(0, Math.min(MAX_TITLE_ROWS, data.size()))) {
            if (hasPair(row) && row.filled() > 2 && !row.cell(0).equals(Column.NAME_HEADING)) {
                break;
            } else if (row.filled() > widest && Column.nameIndex(row.cells(), options.nameColumn()) >= 0) {
                header = row;
                if (row.filled() > 2 || (row.filled() == 2 && !isFollowedByAnEmptyRow(row))) {
                    break;
                }
            }
            widest = isFollowedByAnEmptyRow(row) && row.filled() <= 2 && header == null
                    ? 0
                    : Math.max(widest, row.filled());
        }
        return header == null ? commentedHeader() : header;
    }

    /** A header written as a comment counts if the data is as wide as it is. */
    private @Nullable TableRow commentedHeader() {
        if (data.isEmpty() || count(LayoutFinder::hasPair) > 0) {
            return null;
        }
        return rows.stream()
                .filter(row -> row.mayBeComment() && row.line() < data.get(0).line())
                .filter(row -> row.cells().size() > 1
                        && count(other -> other.cells().size() >= row.cells().size()) > 0)
                .filter(row -> Column.nameIndex(headingsOf(row), options.nameColumn()) >= 0)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private static List<String> headingsOf(TableRow header) {
        var headings = new ArrayList<>(header.cells());
        headings.set(0, Cells.trim(headings.get(0).replaceFirst("^#+", "")));
        return headings;
    }

    private int headerWidth() {
        TableRow header = header();
        return header == null ? 0 : header.filled();
    }

    private boolean fitsGivenColumns(TableRow row) {
        return options.columns().size() > 1
                && row.cells().size() == options.columns().size();
    }

    private boolean isFollowedByAnEmptyRow(TableRow row) {
        int index = rows.indexOf(row);
        return index >= 0
                && index + 1 < rows.size()
                && rows.get(index + 1).cells().isEmpty();
    }

    private long count(Predicate<TableRow> test) {
        return data.stream().filter(test).count();
    }

    private static boolean hasPair(TableRow row) {
        return row.cells().stream().skip(1).anyMatch(PAIR.asMatchPredicate());
    }

    private static boolean hasOnlyPlainPairs(TableRow row) {
        return hasPair(row) && !row.cell(0).contains("=");
    }
}
