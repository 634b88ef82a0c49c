package io.kicker.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Sets rows of cells in aligned columns, two blanks apart. A row may have fewer cells than others. */
public final class Columns {
    private Columns() {}

    /** A line for each row. The rows are gone through twice, so they need not all be in memory. */
    public static Stream<String> align(Iterable<List<String>> rows) {
        return align(rows, Integer.MAX_VALUE, column -> false);
    }

    /**
     * As {@link #align(Iterable)}.
     *
     * @param widest no column is wider; a longer cell pushes the rest of its own row along
     * @param toTheRight picks the columns, counted from 0, that are aligned on the right
     */
    public static Stream<String> align(Iterable<List<String>> rows, int widest, IntPredicate toTheRight) {
        var widths = new ArrayList<Integer>();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                if (i == widths.size()) {
                    widths.add(0);
                }
                widths.set(
                        i, Math.min(widest, Math.max(widths.get(i), row.get(i).length())));
            }
        }
        return StreamSupport.stream(rows.spliterator(), false).map(row -> {
            var line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String cell = row.get(i);
                String padding = " ".repeat(Math.max(0, widths.get(i) - cell.length()));
                line.append(toTheRight.test(i) ? padding + cell : cell + padding)
                        .append("  ");
            }
            return line.toString().stripTrailing();
        });
    }
}
