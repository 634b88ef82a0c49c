package io.kicker.services.finder.internal.table;

import java.util.List;

/**
 * How a table is laid out.
 *
 * @param columns a lone name column stands for rows of {@code PV, key=value, tag}
 * @param headings what a repeat of the header would hold
 * @param firstLine where the data starts
 * @param bare whether the user named the columns, so that a row of another width shows a mistake
 */
record TableLayout(char separator, List<Column> columns, List<String> headings, int firstLine, boolean bare) {
    int nameIndex() {
        return columns.stream().map(Column::use).toList().indexOf(Column.Use.NAME);
    }
}
