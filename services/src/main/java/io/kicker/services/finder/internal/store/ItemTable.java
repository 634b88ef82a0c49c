package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads items by id, and ids by name. */
record ItemTable(Sql sql, Definitions definitions) {
    private static final int IDS_PER_STATEMENT = 5_000;

    /** Cuts ids into the runs that {@link #read} takes. */
    static void inRuns(BitSet ids, Consumer<int[]> action) {
        int[] run = new int[Math.min(IDS_PER_STATEMENT, ids.cardinality())];
        for (int id = ids.nextSetBit(0); id >= 0; ) {
            int count = 0;
            for (; id >= 0 && count < run.length; id = ids.nextSetBit(id + 1)) {
                run[count++] = id;
            }
            action.accept(Arrays.copyOf(run, count));
        }
    }

    /** In no particular order. */
    List<Item> read(int[] ids) {
        var decoder = new ItemDecoder(definitions, ids.length);
        if (ids.length == 0) {
            return decoder.items();
        }
        Sql.RowReader decode = row -> decoder.add(row.getBytes(1));
        switch (sql.dialect) {
            // As one value, since each row costs several calls into native code.
            case SQLITE ->
                sql.select(
                        "SELECT CAST(group_concat(body, '') AS BLOB) FROM json_each(?) AS wanted"
                                + " CROSS JOIN kicker_finder_item AS item ON item.id = wanted.value HAVING count(*) > 0",
                        List.of(Arrays.toString(ids)),
                        decode);
            case POSTGRESQL ->
                sql.select("SELECT body FROM kicker_finder_item WHERE id = ANY(?)", List.of(ids), decode);
            case MARIADB ->
                Sql.batches(IntStream.of(ids).boxed().toList())
                        .forEach(batch -> sql.select(
                                "SELECT body FROM kicker_finder_item WHERE id IN " + Sql.placeholders(batch.size()),
                                batch,
                                decode));
        }
        return decoder.items();
    }

    /** The ids of those names that exist. */
    Map<String, Integer> idsOf(List<String> names) {
        var ids = new HashMap<String, Integer>();
        List<String> possible = names.stream()
                .filter(name -> ItemTexts.isStorable(name, ItemTexts.MAX_NAME))
                .toList();
        for (List<String> batch : Sql.batches(possible)) {
            sql.select(
                    "SELECT name, id FROM kicker_finder_name WHERE name IN " + Sql.placeholders(batch.size()),
                    batch,
                    row -> ids.put(row.getString(1), row.getInt(2)));
        }
        return ids;
    }

    /**
     * Adds the ids of the next names, in order.
     *
     * @return the last of the names, or the empty string if there were none
     */
    String idsAfter(String name, int count, IntStream.Builder ids) {
        String[] last = {""};
        sql.select(
                "SELECT id, name FROM kicker_finder_name WHERE name > ? ORDER BY name LIMIT ?",
                List.of(name, count),
                row -> {
                    ids.add(row.getInt(1));
                    last[0] = row.getString(2);
                });
        return last[0];
    }
}
