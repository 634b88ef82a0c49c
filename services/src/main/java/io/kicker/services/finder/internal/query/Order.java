package io.kicker.services.finder.internal.query;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.text.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The order of a result: by each column in turn, then by name. Numbers come first, then text, then blanks. */
public record Order(List<Column> columns) {
    public static final Order BY_NAME = new Order(List.of());

    private static final int MAX_COLUMNS = 16;
    private static final Set<String> ITEM_COLUMNS = Set.of("name", "channelname", "pv", "owner");

    /** A property, {@code name} or {@code owner}. */
    public record Column(String name, boolean descending) {}

    /** @param columns each with {@code -} in front if it is to descend */
    static Order by(List<String> columns) {
        if (columns.size() > MAX_COLUMNS) {
            throw FinderException.invalid("a query sorts by at most " + MAX_COLUMNS + " columns");
        }
        return new Order(columns.stream()
                .filter(column -> !column.isEmpty())
                .map(column -> column.startsWith("-")
                        ? new Column(QueryEscapes.remove(column.substring(1)), true)
                        : new Column(QueryEscapes.remove(column), false))
                .toList());
    }

    public boolean isByName() {
        return columns.isEmpty();
    }

    /**
     * Sorts in place.
     *
     * @param defined the directory's properties and tags
     * @param shown whether a key is one of those, and the caller may know of it
     * @throws FinderException if a column is unknown, since a wrong order would pass for a right one
     */
    public void sort(List<Item> items, Collection<LabelKey> defined, Predicate<LabelKey> shown) {
        items.sort((a, b) -> ItemTexts.compare(a.name(), b.name()));
        for (int i = columns.size() - 1; i >= 0; i--) {
            Column column = columns.get(i);
            LabelKey key = propertyOf(column, defined, shown);
            var cells = new ArrayList<Cell>(items.size());
            for (Item item : items) {
                cells.add(key != null ? Cell.of(item, item.valueOf(key)) : Cell.ofOwn(item, column));
            }
            Comparator<Cell> values = column.descending() ? Cell.ASCENDING.reversed() : Cell.ASCENDING;
            cells.sort(Comparator.comparingInt(Cell::rank).thenComparing(values));
            items.clear();
            cells.forEach(cell -> items.add(cell.item()));
        }
    }

    /** Prefers a property with the exact name, then one that differs in case. Null means the item's name or owner. */
    private static @Nullable LabelKey propertyOf(
            Column column, Collection<LabelKey> defined, Predicate<LabelKey> shown) {
        LabelKey exact = LabelKey.property(column.name());
        if (shown.test(exact)) {
            return exact;
        }
        for (LabelKey key : defined) {
            if (!key.isTag() && key.name().equalsIgnoreCase(column.name()) && shown.test(key)) {
                return key;
            }
        }
        if (!ITEM_COLUMNS.contains(ItemTexts.fold(column.name()))) {
            List<String> known = defined.stream()
                    .filter(key -> !key.isTag() && shown.test(key))
                    .map(LabelKey::name)
                    .toList();
            throw FinderException.invalid("cannot sort by " + ItemTexts.quote(column.name())
                    + ": there is no such property" + Spelling.hint(column.name(), known));
        }
        return null;
    }

    private record Cell(Item item, int rank, BigDecimal number, String text) {
        static final Comparator<Cell> ASCENDING =
                Comparator.comparing(Cell::number).thenComparing(Cell::text, ItemTexts::compare);

        static Cell of(Item item, @Nullable String value) {
            if (value == null) {
                return new Cell(item, 2, BigDecimal.ZERO, "");
            }
            BigDecimal number = ItemTexts.number(value);
            return number != null ? new Cell(item, 0, number, "") : new Cell(item, 1, BigDecimal.ZERO, value);
        }

        static Cell ofOwn(Item item, Column column) {
            return new Cell(
                    item, 1, BigDecimal.ZERO, column.name().equalsIgnoreCase("owner") ? item.owner() : item.name());
        }
    }
}
