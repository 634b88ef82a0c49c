package io.kicker.services.finder.shared;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.transfer.Exporter;
import io.kicker.text.Columns;
import io.kicker.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A query's results, and the ways to print them. */
public final class FoundItems {
    private final List<Item> items;
    private final List<LabelKey> properties;
    private final boolean hasTags;
    private final Exporter exporter;

    FoundItems(Listing found) {
        items = found.items();
        exporter = new Exporter(items::forEach, found.owners());
        List<LabelKey> keys = items.stream()
                .flatMap(item -> item.labels().stream())
                .map(Label::key)
                .distinct()
                .sorted()
                .toList();
        properties = keys.stream().filter(key -> !key.isTag()).toList();
        hasTags = properties.size() < keys.size();
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    public void printJson(PrintWriter out) throws IOException {
        exporter.writeJson(out, false);
    }

    public void printCsv(PrintWriter out) throws IOException {
        exporter.writeCsv(out, false);
    }

    public void printNames(PrintWriter out) {
        items.forEach(item -> out.append(Printable.whole(item.name())).append('\n'));
    }

    /** A column for each property, and one for the tags. */
    public void printTable(PrintWriter out) {
        Columns.align(() -> rows().iterator()).forEach(line -> out.append(line).append('\n'));
    }

    /** Made afresh for each pass, since there may be a million. */
    private Stream<List<String>> rows() {
        return Stream.concat(Stream.of(heading()), items.stream().map(this::cells))
                .map(row -> row.stream().map(Printable::whole).toList());
    }

    private List<String> heading() {
        var cells = new ArrayList<>(List.of("PV", "owner"));
        properties.forEach(key -> cells.add(key.name()));
        cells.add(hasTags ? "tags" : "");
        return cells;
    }

    private List<String> cells(Item item) {
        var cells = new ArrayList<>(List.of(item.name(), item.owner()));
        properties.forEach(key -> cells.add(Objects.requireNonNullElse(item.valueOf(key), "")));
        cells.add(String.join(" ", item.tags()));
        return cells;
    }
}
