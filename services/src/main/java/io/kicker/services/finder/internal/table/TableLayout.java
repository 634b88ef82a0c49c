package io.kicker.services.finder.internal.table;

import io.kicker.ioc.file.Table;
import io.kicker.ioc.file.Table.Row;
import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.shared.options.TableOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a table's columns hold. Its header says so, or else the user does, or else it has rows of
 * {@code PV, key=value, tag}, which count as one column of names.
 *
 * @param header null if the table has none
 */
record TableLayout(
        Table table, List<Column> columns, @Nullable Row header) {
    static final Pattern PAIR = Pattern.compile("([^=,;\\t]+)=(.*)", Pattern.DOTALL);

    /** A name that holds a separator shows that the row was cut at the wrong one. */
    private static final Pattern PLAIN_NAME = Pattern.compile("[^\\s,;|]+");

    static TableLayout find(TextFile file, TableOptions options) throws IOException {
        List<Character> separators = options.separator() == null ? Table.SEPARATORS : List.of(options.separator());
        if (!options.columns().isEmpty()) {
            return withGivenColumns(file, separators, options);
        }
        Predicate<Row> isHeader = row -> Column.nameIndex(headings(row), options.nameColumn()) >= 0
                && (!hasPair(row) || row.cell(0).equals(Column.NAME_HEADING));
        Predicate<Row> isPairs = row -> options.nameColumn() == null
                && hasPair(row)
                && PLAIN_NAME.matcher(row.cell(0)).matches();
        // A lone "Channel" may be a title, and "# name, date" a comment, so each is a header only if nothing else is.
        for (Predicate<Row> test : List.<Predicate<Row>>of(
                isHeader.or(isPairs)
                        .and(row -> !row.mayBeComment() && row.cells().size() > 1),
                isHeader.and(row -> !row.mayBeComment()),
                isHeader.and(row -> row.cells().size() > 1))) {
            Table table = Table.find(file, separators, test).orElse(null);
            if (table != null && isHeader.test(table.first())) {
                List<String> headings = headings(table.first());
                try {
                    int nameIndex = Column.nameIndex(headings, options.nameColumn());
                    return new TableLayout(table, Column.of(headings, nameIndex), table.first());
                } catch (FinderException e) {
                    throw e.at("line " + table.first().line());
                }
            } else if (table != null) {
                return new TableLayout(table, Column.of(List.of(Column.NAME_HEADING), 0), null);
            }
        }
        throw Table.find(file, separators, row -> !row.mayBeComment() && !isTitle(row))
                .map(table -> noHeader(table.first(), options)
                        .at("line " + table.first().line()))
                .orElse(FinderException.invalid("there is no table in the file"));
    }

    private static TableLayout withGivenColumns(TextFile file, List<Character> separators, TableOptions options)
            throws IOException {
        List<String> headings = options.columns();
        int nameIndex = Column.nameIndex(headings, options.nameColumn());
        if (nameIndex < 0) {
            throw FinderException.invalid(
                    "one of --columns must be PV, channel or name, or the one given by --name-column");
        }
        Predicate<Row> isHeader = row ->
                row.cells().size() == headings.size() && Column.nameIndex(row.cells(), options.nameColumn()) >= 0;
        Predicate<Row> isData = row -> row.cells().size() >= Math.min(2, headings.size())
                && PLAIN_NAME.matcher(row.cell(nameIndex)).matches()
                && (nameIndex > 0 || !row.mayBeComment());
        Table table = Table.find(file, separators, isHeader.or(isData))
                .orElseThrow(() -> FinderException.invalid("no row has a PV's name in column " + (nameIndex + 1)
                        + " of the " + headings.size() + " that --columns names"));
        return new TableLayout(
                table, Column.of(headings, nameIndex), isHeader.test(table.first()) ? table.first() : null);
    }

    static FinderException noHeader(Row row, TableOptions options) {
        String wanted = options.nameColumn() == null ? "PV, channel or name" : ItemTexts.quote(options.nameColumn());
        return FinderException.invalid(
                "no column is named " + wanted + " in " + ItemTexts.quote(String.join(", ", row.cells()))
                        + "; say which holds the PVs with --name-column, or if there is no header, name them all with --columns");
    }

    /** Whether a row starts with prose, with a label such as {@code Date:}, or with Excel's {@code sep=;}. */
    static boolean isTitle(Row row) {
        String first =
                row.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
        return !hasPair(row) && first.matches("(?s).* .*|\\p{L}+:|sep=.?");
    }

    int nameIndex() {
        return columns.stream().map(Column::use).toList().indexOf(Column.Use.NAME);
    }

    private static List<String> headings(Row header) {
        var headings = new ArrayList<>(header.cells());
        headings.set(0, Table.trim(headings.get(0).replaceFirst("^#+", "")));
        return headings;
    }

    private static boolean hasPair(Row row) {
        return row.cells().stream().skip(1).anyMatch(PAIR.asMatchPredicate());
    }
}
