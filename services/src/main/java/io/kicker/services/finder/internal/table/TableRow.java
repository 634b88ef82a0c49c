package io.kicker.services.finder.internal.table;

import java.util.List;

/**
 * A row's trimmed cells, without the empty ones at its end, and the line on which it starts.
 *
 * @param commented whether the line starts with a {@code #} outside quotes, where that makes it a comment
 */
record TableRow(int line, List<String> cells, boolean commented) {
    String cell(int index) {
        return index < cells.size() ? cells.get(index) : "";
    }

    int filled() {
        return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    String firstFilled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    }

    /** Also the fence around a table that was pasted from a chat or a wiki. */
    boolean mayBeComment() {
        return cell(0).startsWith("#") || cell(0).startsWith("```");
    }

    /** Excel's {@code sep=;} line. */
    boolean isSeparatorHint() {
        return line == 1 && cells.size() == 1 && cell(0).matches("sep=.?");
    }

    boolean hasData() {
        return !cells.isEmpty() && !mayBeComment();
    }
}
