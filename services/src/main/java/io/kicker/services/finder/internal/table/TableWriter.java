package io.kicker.services.finder.internal.table;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Writes items as CSV that imports back unchanged, and in which no cell runs as a formula. */
public final class TableWriter implements Closeable {
    private static final CsvFactory CSV = CsvFactory.builder()
            .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
            .build();

    private final CsvGenerator csv;
    private final List<LabelKey> properties;
    private final boolean hasTags;

    /** Writes the header, for items that have these properties and tags. */
    public TableWriter(Writer out, Collection<LabelKey> keys) throws IOException {
        csv = CSV.createGenerator(out);
        csv.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
        properties = keys.stream().filter(key -> !key.isTag()).toList();
        hasTags = properties.size() < keys.size();
        var headings = new ArrayList<>(List.of(Column.NAME_HEADING, Column.OWNER_HEADING));
        properties.forEach(key -> headings.add(Column.headingOf(key.name())));
        if (hasTags) {
            headings.add(Column.TAGS_HEADING);
        }
        write(headings);
    }

    public void item(Item item) throws IOException {
        var cells = new ArrayList<>(List.of(item.name(), item.owner()));
        properties.forEach(key -> cells.add(Objects.requireNonNullElse(item.valueOf(key), "")));
        if (hasTags) {
            cells.add(Cells.joinTags(item.labels().stream()
                    .map(Label::key)
                    .filter(LabelKey::isTag)
                    .map(LabelKey::name)
                    .toList()));
        }
        cells.replaceAll(Cells::guard);
        write(cells);
    }

    public void definition(LabelKey key, String owner) throws IOException {
        write(List.of(TableReader.DEFINITION_MARK + key.kind(), Cells.guard(key.name()), Cells.guard(owner)));
    }

    private void write(List<String> cells) throws IOException {
        csv.writeStartArray();
        for (String cell : cells) {
            // A spreadsheet that takes these for separators would find a cell, perhaps a formula, after each.
            csv.configure(
                    CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS,
                    cell.chars().anyMatch(c -> c == ';' || c == '|' || c < ' '));
            csv.writeString(cell);
        }
        csv.writeEndArray();
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
