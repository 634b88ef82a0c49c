package io.kicker.cli.internal.finder;

import io.kicker.network.internal.Printable;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.text.Columns;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Items as a table for people: a column for each property, and one for the tags. */
final class AlignedItems {
    private final List<Item> items;
    private final List<LabelKey> properties;
    private final boolean hasTags;

    AlignedItems(List<Item> items) {
        this.items = items;
        List<LabelKey> keys = items.stream()
                .flatMap(item -> item.labels().stream())
                .map(Label::key)
                .distinct()
                .sorted()
                .toList();
        properties = keys.stream().filter(key -> !key.isTag()).toList();
        hasTags = properties.size() < keys.size();
    }

    void print(PrintWriter out) {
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
        cells.add(item.labels().stream()
                .map(Label::key)
                .filter(LabelKey::isTag)
                .map(LabelKey::name)
                .collect(Collectors.joining(" ")));
        return cells;
    }
}
