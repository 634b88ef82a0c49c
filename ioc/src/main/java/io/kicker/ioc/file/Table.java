package io.kicker.ioc.file;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A CSV file, as spreadsheets save it and people type it. It is read a row at a time, so it may have any size. A fault
 * is an {@link IllegalArgumentException} that names its line.
 *
 * @param first the header, or whatever other row the table was {@linkplain #find found} by
 */
public record Table(TextFile file, char separator, Row first) {
    /** The separators that are tried. A comma is the default for a table with one column. */
    public static final List<Character> SEPARATORS = List.of(',', ';', '|', '\t');

    private static final Limit ROW_LENGTH = Limit.of("EPICS_KICKER_MAX_ROW_CHARACTERS", 1 << 20, 1 << 24);
    private static final int ROWS_SEARCHED = 50;
    private static final Pattern LINE_IN_MESSAGE = Pattern.compile("\\bline (\\d+)");

    /**
     * A row that is not empty.
     *
     * @param line where it starts
     * @param cells trimmed, and without the empty ones at the end
     * @param commented whether it starts with a {@code #} outside quotes
     */
    public record Row(int line, List<String> cells, boolean commented) {
        /** Empty if the row is shorter. */
        public String cell(int index) {
            return index < cells.size() ? cells.get(index) : "";
        }

        /** Also true of a # in quotes, and of the fence around a table that was pasted from a chat or a wiki. */
        public boolean mayBeComment() {
            return cell(0).startsWith("#") || cell(0).startsWith("```");
        }
    }

    /** Finds the separator with which a row passes the test soonest. It tries 50 rows, not counting comments. */
    public static Optional<Table> find(TextFile file, List<Character> separators, Predicate<Row> test)
            throws IOException {
        return find(file, separators, test, Settings.ofProcess().get(ROW_LENGTH));
    }

    static Optional<Table> find(TextFile file, List<Character> separators, Predicate<Row> test, int rowLength)
            throws IOException {
        var found = new ArrayList<Table>();
        var faults = new ArrayList<IllegalArgumentException>();
        for (char separator : separators) {
            int[] searched = {0};
            try {
                read(file, separator, rowLength, row -> {
                    if (test.test(row)) {
                        found.add(new Table(file, separator, row));
                        return false;
                    }
                    return row.commented || ++searched[0] < ROWS_SEARCHED;
                });
            } catch (IllegalArgumentException e) {
                // With the wrong separator, quotes seem to be misplaced.
                faults.add(e);
            }
        }
        if (faults.size() == separators.size()) {
            throw faults.get(0);
        }
        return found.stream().min(Comparator.comparingInt(table -> table.first.line));
    }

    /** Gives every row, from the top of the file. */
    public void forEach(Consumer<Row> action) throws IOException {
        forEach(action, Settings.ofProcess().get(ROW_LENGTH));
    }

    void forEach(Consumer<Row> action, int rowLength) throws IOException {
        read(file, separator, rowLength, row -> {
            action.accept(row);
            return true;
        });
    }

    /** Takes blanks off both ends, and the invisible characters that come with text pasted from web pages. */
    public static String trim(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isBlank(cell.charAt(start))) {
            start++;
        }
        while (start < end && isBlank(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
    }

    private static void read(TextFile file, char separator, int rowLength, Predicate<Row> goOn) throws IOException {
        var handler = CsvRecordHandler.of(limits ->
                limits.maxRecordSize(rowLength).maxFieldSize(rowLength).maxFields(rowLength));
        var format = format(separator).commentStrategy(CommentStrategy.READ).maxBufferSize(rowLength);
        try (Reader text = file.open()) {
            for (CsvRecord record : format.build(handler, text)) {
                Row row = row(record, separator);
                if (!row.cells.isEmpty() && !goOn.test(row)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            throw e.getCause() instanceof IllegalArgumentException notText ? notText : explain(e);
        }
    }

    private static CsvReader.CsvReaderBuilder format(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    private static Row row(CsvRecord record, char separator) {
        List<String> fields = record.isComment() ? split("#" + record.getField(0), separator) : record.getFields();
        var cells = new ArrayList<>(fields);
        cells.replaceAll(Table::trim);
        boolean commented = record.isComment()
                || (cells.get(0).startsWith("#") && !fields.get(0).startsWith("#"));
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return new Row((int) record.getStartingLineNumber(), cells, commented);
    }

    /** A line that starts with # may be a header or data, so it has cells too, unless its quotes do not match. */
    private static List<String> split(String comment, char separator) {
        try {
            return format(separator).ofSingleCsvRecord(comment).getFields();
        } catch (CsvParseException e) {
            return List.of(comment);
        }
    }

    private static IllegalArgumentException explain(CsvParseException e) {
        String message = String.valueOf(e.getMessage());
        String cause = "a row has more than " + Settings.ofProcess().describe(ROW_LENGTH, "characters")
                + ", or a quote is not closed";
        if (message.startsWith("Unclosed")) {
            cause = "a quote is not closed";
        } else if (message.startsWith("Unexpected")) {
            cause = "text follows a closing quote; a quote inside a quoted cell is written twice";
        }
        Matcher line = LINE_IN_MESSAGE.matcher(message);
        return new IllegalArgumentException(line.find() ? line.group() + ": " + cause : cause, e);
    }
}
