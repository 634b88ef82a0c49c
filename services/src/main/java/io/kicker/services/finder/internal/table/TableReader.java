package io.kicker.services.finder.internal.table;

import io.kicker.ioc.file.Table;
import io.kicker.ioc.file.Table.Row;
import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.shared.options.TableOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a table's rows into items. */
public final class TableReader {
    /** A row of {@code ~property,NAME,OWNER} or {@code ~tag,NAME,OWNER} gives a definition's owner. */
    static final String DEFINITION_MARK = "~";

    private static final Pattern SUM = Pattern.compile("(?i)(sub)?total:?|sum:?");

    private final TableLayout layout;
    private final TableOptions options;
    private final Sink sink;
    private final SpreadsheetNumbers numbers;
    private final LineNotes notes = new LineNotes();
    private boolean hasBegun;

    private TableReader(TableLayout layout, TableOptions options, Sink sink) {
        this.layout = layout;
        this.options = options;
        this.sink = sink;
        numbers = new SpreadsheetNumbers(options.decimalComma());
    }

    /** Stops at the first fault, with a {@link FinderException} or {@link IllegalArgumentException} that names its line. */
    public static void read(TextFile file, TableOptions options, Sink sink) throws IOException {
        TableLayout layout = TableLayout.find(file, options);
        var reader = new TableReader(layout, options, sink);
        layout.table().forEach(reader::read);
        reader.notes.sendTo(sink);
        reader.numbers.explain(sink);
    }

    private void read(Row row) {
        Row header = layout.header();
        boolean above = row.line() < layout.table().first().line();
        if (row.equals(header)) {
            return;
        } else if (row.cells().equals(header == null ? options.columns() : header.cells())) {
            notes.add(row, "passed over as a header");
        } else if (row.mayBeComment() && (above || isComment(row))) {
            notes.add(row, "passed over as a comment");
        } else if (above ? isTitle(row) : isSubtitle(row)) {
            notes.add(row, "passed over as a title");
        } else if (above && header != null) {
            throw TableLayout.noHeader(row, options).at("line " + row.line());
        } else {
            Optional<Item> item;
            try {
                item = itemIn(row);
            } catch (FinderException e) {
                throw e.at("line " + row.line());
            }
            item.ifPresent(found -> sink.item(row.line(), found));
        }
    }

    /** No PV's name starts with #, but a rack's may. */
    private boolean isComment(Row row) {
        return (row.commented() && layout.nameIndex() == 0) || !hasName(row);
    }

    /** A row above the header, or above the first row that is clearly data. */
    private boolean isTitle(Row row) {
        Row header = layout.header();
        int width = row.cells().size();
        if (header != null) {
            return width < header.cells().size() || TableLayout.isTitle(row);
        } else if (width > 2 && width == options.columns().size()) {
            return false;
        }
        return TableLayout.isTitle(row) || (width == 1 && row.cell(0).matches("\\p{L}+"));
    }

    private boolean hasName(Row row) {
        return row.cell(layout.nameIndex()).matches("[^\\s`]\\S*");
    }

    private Optional<Item> itemIn(Row row) {
        if (row.cell(0).equals(DEFINITION_MARK + "property") || row.cell(0).equals(DEFINITION_MARK + "tag")) {
            String name = Cells.unguard(row.cell(1));
            sink.definition(
                    row.cell(0).endsWith("tag") ? LabelKey.tag(name) : LabelKey.property(name),
                    Cells.unguard(row.cell(2)));
            return Optional.empty();
        }
        Item item = new Builder(row).build();
        if (item.name().isEmpty() && options.nameColumn() != null) {
            notes.add(row, "passed over, with nothing under " + options.nameColumn());
            return Optional.empty();
        }
        checkShape(row, item);
        if (row.mayBeComment()
                || (item.owner().isEmpty() && SUM.matcher(item.name()).matches())) {
            notes.add(row, "imported as data, though it looks like a comment or a total");
        }
        hasBegun = true;
        return Optional.of(item);
    }

    /** A subtitle between the header and the data. */
    private boolean isSubtitle(Row row) {
        return !hasBegun
                && layout.columns().size() > 1
                && row.cells().size() == 1
                && row.cell(0).matches("[\\p{L}\\d]+ [\\p{L}\\d ]+");
    }

    private void checkShape(Row row, Item item) {
        if (item.name().isEmpty()) {
            throw FinderException.invalid("the row has no PV name (with --name-column, such rows are passed over)");
        } else if (item.owner().isEmpty() && item.name().chars().anyMatch(Character::isWhitespace)) {
            // Names with blanks can come from the REST API, so a row with an owner, as in an export, may have one.
            throw FinderException.invalid(
                    ItemTexts.quote(item.name()) + " is not a PV name, as it has a blank; start a remark with #");
        } else if (!hasBegun && item.owner().isEmpty() && Column.nameIndex(List.of(item.name()), null) >= 0) {
            throw FinderException.invalid("this looks like the header, but so does line "
                    + layout.table().first().line() + "; start the lines of a title with #");
        } else if (!options.columns().isEmpty()
                && row.cells().size() == 1
                && layout.columns().size() > 1) {
            throw FinderException.invalid("the row has one cell, but --columns names "
                    + layout.columns().size());
        }
    }

    /** Collects one row's item. */
    private final class Builder {
        private final Row row;
        private final List<Label> labels = new ArrayList<>();
        private String name = "";
        private String owner = "";

        Builder(Row row) {
            this.row = row;
        }

        Item build() {
            for (int i = 0; i < row.cells().size(); i++) {
                if (row.cell(i).isEmpty()) {
                    continue;
                }
                if (i < layout.columns().size()) {
                    add(layout.columns().get(i), row.cell(i), i);
                } else {
                    addLoose(row.cell(i), i);
                }
            }
            var item = new Item(name, owner, labels);
            if (item.labels().size() < labels.size()) {
                labels.stream()
                        .filter(label -> !label.value().equals(item.valueOf(label.key())))
                        .findFirst()
                        .ifPresent(label -> {
                            throw FinderException.invalid("the row gives " + label.key() + " two values");
                        });
            }
            return item;
        }

        private void addLoose(String cell, int index) {
            Matcher pair = TableLayout.PAIR.matcher(cell);
            if (pair.matches()) {
                add(Column.of(Table.trim(pair.group(1))), unquote(Table.trim(pair.group(2))), index);
            } else if (cell.contains("=")) {
                throw FinderException.invalid(ItemTexts.quote(cell) + " is neither key=value nor a tag");
            } else {
                labels.add(Label.tag(Cells.unguard(cell)));
            }
        }

        /** In {@code key="a, b"} the quotes are inside the cell, so they do not keep the comma from ending it. */
        private String unquote(String value) {
            if (!value.startsWith("\"")) {
                return value;
            } else if (value.length() < 2 || !value.endsWith("\"")) {
                throw FinderException.invalid(
                        "a quote is not closed; to hold a separator, quote the whole cell: \"key=a, b\"");
            }
            return value.substring(1, value.length() - 1);
        }

        private void add(Column column, String cell, int index) {
            String text = Cells.unguard(cell);
            switch (column.use()) {
                case NAME -> name = text;
                case OWNER -> owner = text;
                case TAGS -> Cells.splitTags(text).forEach(tag -> labels.add(Label.tag(tag)));
                case PROPERTY -> addProperty(column.heading(), text);
                case UNNAMED -> refuseUnlessRowNumber(cell, index);
                case SKIPPED -> {}
            }
        }

        private void addProperty(String property, String value) {
            if (!value.isEmpty()) {
                labels.add(Label.property(property, numbers.read(row.line(), value)));
            }
        }

        /** pandas and R number the rows in a first column without a heading. */
        private void refuseUnlessRowNumber(String cell, int index) {
            if (index > 0 || !cell.matches("\\d+")) {
                throw FinderException.invalid(
                        ItemTexts.quote(cell) + " is in column " + (index + 1) + ", which has no heading");
            }
            notes.add(row, "passed over the number in column 1, which has no heading");
        }
    }
}
