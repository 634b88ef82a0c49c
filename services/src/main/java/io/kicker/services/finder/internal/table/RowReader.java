package io.kicker.services.finder.internal.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.kicker.limit.Limit;
import io.kicker.services.finder.internal.item.FinderException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads CSV a row at a time. It counts the lines itself, and keeps a quote in a comment from opening a cell. */
final class RowReader {
    private static final Limit ROW_LENGTH = Limit.of("EPICS_KICKER_MAX_ROW_CHARACTERS", 1 << 20, 1 << 24);
    private static final int MAX_LINES_IN_A_ROW = 2_000;
    private static final CsvFactory CSV =
            CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();

    private final Reader text;
    private final CsvSchema schema;
    private final int commentsEnd;
    private final char[] buffer = new char[8192];
    private int position;
    private int limit;
    private int line;

    /** @param commentsEnd the line from which a row that starts with {@code #} is read as any other */
    RowReader(Reader text, char separator, int commentsEnd) {
        this.commentsEnd = commentsEnd;
        this.text = text;
        schema = CsvSchema.emptySchema().withColumnSeparator(separator);
    }

    /** Null at the end. */
    @Nullable
    TableRow next() throws IOException {
        var row = new StringBuilder();
        int first = line + 1;
        if (!appendLine(row)) {
            return null;
        }
        String source = row.toString();
        boolean commented = first < commentsEnd && Cells.trim(source).startsWith("#");
        List<String> cells = wholeCells(commented ? source.replace("\"", "") : source, first);
        while (cells == null) {
            int known = row.length();
            if (line - first > MAX_LINES_IN_A_ROW || !appendLine(row)) {
                throw fault(first, "a quote is not closed");
            }
            // Each line is tried by itself, as the rest of a quoted cell, so that the row is not read again for each.
            if (wholeCells('"' + row.substring(known), first) != null) {
                cells = wholeCells(row.toString(), first);
            }
        }
        return new TableRow(first, cells, commented);
    }

    /** Null if the text ends inside quotes. */
    private @Nullable List<String> wholeCells(String row, int firstLine) throws IOException {
        try {
            return cells(row);
        } catch (JsonProcessingException e) {
            if (e.getOriginalMessage().startsWith("Missing closing quote")) {
                return null;
            }
            throw fault(firstLine, "text follows a closing quote; a quote inside a quoted cell is written twice");
        }
    }

    private List<String> cells(String row) throws IOException {
        if (row.isBlank()) {
            return List.of();
        }
        var cells = new ArrayList<String>();
        try (CsvParser parser = CSV.createParser(row)) {
            parser.setSchema(schema);
            for (JsonToken token = parser.nextToken();
                    token != null && token != JsonToken.END_ARRAY;
                    token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    cells.add(Cells.trim(parser.getText()));
                }
            }
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    /** Appends a line with its ending, which may be LF, CR LF or CR. */
    private boolean appendLine(StringBuilder to) throws IOException {
        if (peek() < 0) {
            return false;
        }
        line++;
        while (peek() >= 0) {
            char c = buffer[position++];
            to.append(c);
            if (c == '\n' || (c == '\r' && peek() != '\n')) {
                break;
            } else if (to.length() > ROW_LENGTH.value()) {
                throw fault(line, "the row has more than " + ROW_LENGTH.describe("characters"));
            }
        }
        return true;
    }

    private int peek() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, text.read(buffer));
        }
        return position < limit ? buffer[position] : -1;
    }

    private static FinderException fault(int line, String message) {
        return FinderException.invalid("line " + line + ": " + message);
    }
}
