package io.kicker.services.finder.internal.transfer;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.store.Transaction;
import io.kicker.services.finder.shared.options.ImportOptions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges an import's rows with each other and with the store. One bit per value records whether this import set it. */
final class Merger {
    private static final String JOINER = ";";

    private final Transaction transaction;
    private final ImportOptions options;
    private final String newOwner;
    private final BitSet imported = new BitSet();
    private final Map<LabelKey, BitSet> given = new HashMap<>();
    private int added;

    Merger(Transaction transaction, ImportOptions options) {
        this.transaction = transaction;
        this.options = options;
        newOwner = Objects.requireNonNullElse(options.owner(), System.getProperty("user.name"));
    }

    int items() {
        return imported.cardinality();
    }

    int added() {
        return added;
    }

    void merge(int line, Item row) {
        int number = transaction.numberOf(row.name());
        Item old = transaction.get(row.name());
        if (old == null) {
            added++;
            old = new Item(row.name(), newOwner);
        } else if (!imported.get(number)) {
            old = new Item(
                    row.name(),
                    options.owner() == null ? old.owner() : newOwner,
                    options.replace() ? List.of() : old.labels());
        }
        imported.set(number);
        String owner = row.owner().isEmpty()
                ? old.owner()
                : settle(line, row, number, Conflict.OWNER, old.owner(), row.owner());
        var labels = new ArrayList<>(old.labels());
        for (Label label : row.labels()) {
            LabelKey key = label.key();
            labels.add(
                    key.isTag()
                            ? label
                            : new Label(key, settle(line, row, number, key, old.valueOf(key), label.value())));
        }
        var merged = new Item(row.name(), owner, labels);
        for (Label label : row.labels()) {
            if (!transaction.owners().containsKey(label.key())) {
                transaction.define(label.key(), owner);
            }
        }
        transaction.put(merged);
    }

    private String settle(int line, Item row, int number, LabelKey key, @Nullable String earlier, String later) {
        BitSet items = given.computeIfAbsent(key, unused -> new BitSet());
        boolean repeated = items.get(number);
        items.set(number);
        if (!repeated || earlier == null || earlier.equals(later)) {
            return later;
        }
        return switch (options.onConflict()) {
            case REFUSE -> throw new Conflict(line, row.name(), key, earlier, later);
            case FIRST -> earlier;
            case LAST -> later;
            case JOIN -> {
                if (key.equals(Conflict.OWNER)) {
                    throw FinderException.invalid(Item.describe(row.name()) + " has the owners "
                            + ItemTexts.quote(earlier) + " and " + ItemTexts.quote(later) + ", which cannot be joined");
                }
                yield (JOINER + earlier + JOINER).contains(JOINER + later + JOINER)
                        ? earlier
                        : earlier + JOINER + later;
            }
        };
    }
}
