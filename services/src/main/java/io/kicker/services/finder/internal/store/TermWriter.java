package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.Label;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the index in step with the items. Changes are gathered, so that a block is rewritten once for many of them. */
final class TermWriter {
    private static final int MAX_PENDING = 400_000;

    /** With this many changes pending, they are written when a block ends, so a new block is written only once. */
    private static final int ENOUGH_PENDING = 50_000;

    private record Block(int definition, int number) {}

    private final Sql sql;
    private final Definitions definitions;

    /** For each folded value, in order: an offset to add, or the complement of one to remove. */
    private final Map<Block, Map<String, IntStream.Builder>> pending = new HashMap<>();

    private int pendingCount;

    TermWriter(Sql sql, Definitions definitions) {
        this.sql = sql;
        this.definitions = definitions;
    }

    /** An item never changes its name: renaming it makes another. */
    void changed(int id, @Nullable Item before, @Nullable Item after) {
        if (pendingCount > (id % ItemIds.BLOCK_SIZE == 0 ? ENOUGH_PENDING : MAX_PENDING)) {
            flush();
        }
        if ((before == null) != (after == null)) {
            note(id, TermReader.EXISTS, "", after != null);
            note(id, TermReader.NAME, Objects.requireNonNullElse(after, before).name(), after != null);
        }
        noteDifference(id, before == null ? List.of() : before.labels(), after == null ? List.of() : after.labels());
    }

    /** Both lists are in the order of their keys, so one pass finds the labels that went, came or changed. */
    private void noteDifference(int id, List<Label> before, List<Label> after) {
        int next = 0;
        for (Label old : before) {
            while (next < after.size() && after.get(next).key().compareTo(old.key()) < 0) {
                note(id, after.get(next++), true);
            }
            if (next < after.size() && after.get(next).equals(old)) {
                next++;
            } else {
                note(id, old, false);
            }
        }
        after.subList(next, after.size()).forEach(label -> note(id, label, true));
    }

    private void note(int id, Label label, boolean present) {
        note(id, definitions.idOf(label.key()), label.value(), present);
    }

    private void note(int id, int definition, String value, boolean present) {
        int offset = id % ItemIds.BLOCK_SIZE;
        pending.computeIfAbsent(new Block(definition, id / ItemIds.BLOCK_SIZE), unused -> new HashMap<>())
                .computeIfAbsent(ItemTexts.fold(value), unused -> IntStream.builder())
                .add(present ? offset : ~offset);
        pendingCount++;
    }

    void flush() {
        if (pending.isEmpty()) {
            return;
        }
        int lastUsed = sql.selectInt(
                "SELECT coalesce(max(block), -1) FROM kicker_finder_term WHERE folded = '' AND definition = "
                        + TermReader.EXISTS);
        pending.forEach((block, changes) -> {
            List<String> values = changes.keySet().stream().sorted().toList();
            for (List<String> batch : Sql.batches(values)) {
                rewrite(block, batch, block.number() > lastUsed ? Map.of() : read(block, batch), changes);
            }
        });
        pending.clear();
        pendingCount = 0;
    }

    private void rewrite(
            Block block, List<String> values, Map<String, BitSet> stored, Map<String, IntStream.Builder> changes) {
        var kept = new ArrayList<List<Object>>();
        var emptied = new ArrayList<List<Object>>();
        var scratch = new BitSet(ItemIds.BLOCK_SIZE);
        for (String value : values) {
            scratch.clear();
            BitSet offsets = stored.getOrDefault(value, scratch);
            changes.getOrDefault(value, IntStream.builder())
                    .build()
                    .forEach(change -> offsets.set(change < 0 ? ~change : change, change >= 0));
            if (offsets.isEmpty()) {
                emptied.add(List.of(block.definition(), value, block.number()));
            } else {
                kept.add(List.of(block.definition(), value, block.number(), ItemIds.encodeBlock(offsets)));
            }
        }
        sql.executeForEach("DELETE FROM kicker_finder_term WHERE definition = ? AND folded = ? AND block = ?", emptied);
        sql.executeForEach(
                "INSERT INTO kicker_finder_term VALUES (?,?,?,?)"
                        + sql.dialect.orOverwrite("definition, folded, block", "members"),
                kept);
    }

    private Map<String, BitSet> read(Block block, List<String> values) {
        var parameters = new ArrayList<Object>(List.of(block.definition(), block.number()));
        parameters.addAll(values);
        var stored = new HashMap<String, BitSet>();
        sql.select(
                "SELECT folded, members FROM kicker_finder_term WHERE definition = ? AND block = ? AND folded IN "
                        + Sql.placeholders(values.size()),
                parameters,
                row -> stored.put(row.getString(1), ItemIds.decodeBlock(row.getBytes(2))));
        return stored;
    }
}
