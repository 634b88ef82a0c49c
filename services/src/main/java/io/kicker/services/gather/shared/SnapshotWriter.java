package io.kicker.services.gather.shared;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.kicker.pvdata.PvJson;
import io.kicker.text.Columns;
import io.kicker.text.Printable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a gather's rows. In every form a value is written as JSON, so that it keeps all its digits, text cannot be
 * taken for a number or a formula, and {@link SnapshotReader} gets back what was written.
 */
public final class SnapshotWriter {
    static final int VERSION = 1;
    private static final int WIDEST_COLUMN = 60;

    private SnapshotWriter() {}

    private static List<String> columns(List<SnapshotRow> rows) {
        return rows.stream().anyMatch(row -> row.spread() != null)
                ? List.of("name", "value", "severity", "time", "spread", "message")
                : List.of("name", "value", "severity", "time", "message");
    }

    /** Aligned columns under a header. */
    public static String table(List<SnapshotRow> rows) {
        List<List<String>> lines = Stream.concat(
                        Stream.of(columns(rows)), rows.stream().map(SnapshotWriter::cells))
                .toList();
        return Columns.align(lines, WIDEST_COLUMN, column -> false).collect(Collectors.joining("\n", "", "\n"));
    }

    public static String csv(List<SnapshotRow> rows) {
        var text = new StringWriter();
        CsvWriter out = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text);
        out.writeRecord(columns(rows));
        for (SnapshotRow row : rows) {
            List<String> cells = cells(row);
            cells.set(0, asText(cells.get(0)));
            cells.set(cells.size() - 1, asText(cells.get(cells.size() - 1)));
            out.writeRecord(cells);
        }
        return text.toString();
    }

    /** A leading apostrophe keeps a spreadsheet from running the cell. */
    private static String asText(String cell) {
        return cell.matches("(?s)\\s*[=+\\-@'].*") ? "'" + cell : cell;
    }

    /** One line. {@code whole} has what belongs to the gather and not to a member. */
    public static String json(String gather, Map<String, Object> whole, List<SnapshotRow> rows) {
        var document = new LinkedHashMap<String, Object>();
        document.put("version", VERSION);
        document.put("name", gather);
        document.putAll(whole);
        document.put("members", rows.stream().map(SnapshotWriter::member).toList());
        return PvJson.write(document) + "\n";
    }

    private static Map<String, @Nullable Object> member(SnapshotRow row) {
        var member = new LinkedHashMap<String, @Nullable Object>();
        member.put("name", row.name());
        member.put("value", row.value());
        if (row.spread() != null) {
            member.put("spread", row.spread());
        }
        member.put("severity", row.severity());
        member.put("time", row.time());
        member.put("message", row.message());
        member.put("connected", row.isConnected());
        return member;
    }

    /** A value as a cell of a table. */
    public static String text(@Nullable Object value) {
        return value == null ? "NaN" : value instanceof Number ? value.toString() : PvJson.write(value);
    }

    private static List<String> cells(SnapshotRow row) {
        var cells = new ArrayList<>(List.of(
                row.name().replaceAll("\\p{Cntrl}", "?"),
                text(row.value()),
                row.severity().name(),
                row.time() == null ? "-" : row.time().toString()));
        if (row.spread() != null) {
            cells.add(text(row.spread()));
        }
        cells.add(Printable.of(row.message()));
        return cells;
    }
}
