package io.kicker.services.finder.internal.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Writes items as CSV that imports back unchanged, and in which no cell runs as a formula. */
public final class TableWriter {
    /** A spreadsheet that takes these for separators would find a cell, perhaps a formula, after each. */
    private static final QuoteStrategy OTHER_SEPARATORS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int column, String cell) {
            return cell.chars().anyMatch(c -> c == ';' || c == '|' || c < ' ');
        }
    };

    private final CsvWriter csv;
    private final List<LabelKey> properties;
    private final boolean hasTags;

    /** Writes the header, for items that have these properties and tags. */
    public TableWriter(Writer out, Collection<LabelKey> keys) {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(OTHER_SEPARATORS)
                .bufferSize(0)
                .build(out);
        properties = keys.stream().filter(key -> !key.isTag()).toList();
        hasTags = properties.size() < keys.size();
        var headings = new ArrayList<>(List.of(Column.NAME_HEADING, Column.OWNER_HEADING));
        properties.forEach(key -> headings.add(Column.headingOf(key.name())));
        if (hasTags) {
            headings.add(Column.TAGS_HEADING);
        }
        csv.writeRecord(headings);
    }

    public void item(Item item) {
        var cells = new ArrayList<>(List.of(item.name(), item.owner()));
        properties.forEach(key -> cells.add(Objects.requireNonNullElse(item.valueOf(key), "")));
        if (hasTags) {
            cells.add(Cells.joinTags(item.tags()));
        }
        cells.replaceAll(Cells::guard);
        csv.writeRecord(cells);
    }

    public void definition(LabelKey key, String owner) {
        csv.writeRecord(List.of(TableReader.DEFINITION_MARK + key.kind(), Cells.guard(key.name()), Cells.guard(owner)));
    }
}
