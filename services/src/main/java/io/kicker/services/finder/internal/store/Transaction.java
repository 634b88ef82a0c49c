package io.kicker.services.finder.internal.store;

import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes that are stored together or not at all. They go to the database in batches, so there may be any number. */
public final class Transaction {
    private static final int NO_ID = -1;

    /** One name's item, as it is in the database and as it is to be. */
    private static final class Row {
        int id = NO_ID;

        @Nullable
        Item stored;

        @Nullable
        Item current;
    }

    private final Sql sql;
    private final Definitions definitions;
    private final ItemTable items;
    private final TermWriter terms;
    private final int maxResults;
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private int lastId = NO_ID;

    private final Settings settings;

    Transaction(Sql sql, Definitions definitions, Settings settings, int maxResults) {

        this.settings = settings;
        this.sql = sql;
        this.definitions = definitions;
        this.maxResults = maxResults;
        items = new ItemTable(sql, definitions);
        terms = new TermWriter(sql, definitions);
    }

    /** The directory with the changes so far. */
    public StoreView snapshot() {
        return snapshot(Visibility.ALL);
    }

    public StoreView snapshot(Visibility visibility) {
        flush();
        return new StoreView(sql, definitions, maxResults, visibility);
    }

    /** Every property and tag, with its owner. */
    public SortedMap<LabelKey, String> owners() {
        return definitions.owners();
    }

    /** Creates a property or tag, or gives it another owner. */
    public void define(LabelKey key, String owner) {
        definitions.define(sql, key, key, owner, settings);
    }

    public void rename(LabelKey from, LabelKey to, String owner) {
        if (owners().containsKey(to)) {
            throw new FinderException(Reason.NAME_TAKEN, "cannot rename " + from + ": " + to + " exists");
        }
        flush();
        definitions.define(sql, from, to, owner, settings);
    }

    /** Takes a property or tag off every item. */
    public void strip(LabelKey key) {
        flush();
        ItemTable.inRuns(
                TermReader.having(sql, definitions.idOf(key)),
                run -> forEach(items.read(run), Item::name, item -> put(item.without(key))));
    }

    public void undefine(LabelKey key) {
        strip(key);
        flush();
        definitions.undefine(sql, key);
    }

    /** Runs an action for each element, with the items that they name read in batches beforehand. */
    public <T> void forEach(List<T> elements, Function<T, String> name, Consumer<T> action) {
        for (List<T> batch : Sql.batches(elements)) {
            load(batch.stream().map(name).toList());
            batch.forEach(action);
            writeRows();
        }
    }

    public @Nullable Item get(String name) {
        return row(name).current;
    }

    /** Adds or replaces an item, whose properties and tags must be defined. */
    public void put(Item item) {
        item.check();
        for (Label label : item.labels()) {
            definitions.idOf(label.key());
        }
        numberOf(item.name());
        row(item.name()).current = item;
    }

    public void remove(String name) {
        row(name).current = null;
    }

    /** A small number that identifies an item within this transaction, once it is {@linkplain #put put}. */
    public int numberOf(String name) {
        Row row = row(name);
        if (row.id == NO_ID) {
            if (lastId == NO_ID) {
                lastId = sql.selectInt("SELECT max(id) FROM kicker_finder_item");
            }
            lastId = Math.incrementExact(lastId);
            row.id = lastId;
        }
        return row.id;
    }

    /** What an IOC last wrote about its records. */
    public List<Item> listedBy(String ioc) {
        return new ListedTable(sql, definitions).read(ioc);
    }

    public void setListedBy(String ioc, List<Item> listed) {
        new ListedTable(sql, definitions).write(ioc, listed);
    }

    void touch() {
        Definitions.revise(sql);
    }

    void flush() {
        writeRows();
        terms.flush();
    }

    private Row row(String name) {
        if (!rows.containsKey(name)) {
            load(List.of(name));
        }
        return Objects.requireNonNull(rows.get(name));
    }

    private void load(List<String> names) {
        List<String> missing = names.stream()
                .filter(name -> rows.putIfAbsent(name, new Row()) == null)
                .toList();
        Map<String, Integer> ids = items.idsOf(missing);
        for (Item item :
                items.read(ids.values().stream().mapToInt(Integer::intValue).toArray())) {
            Row row = row(item.name());
            row.id = Objects.requireNonNull(ids.get(item.name()));
            row.stored = item;
            row.current = item;
        }
    }

    private void writeRows() {
        var bodies = new ArrayList<List<Object>>();
        var newNames = new ArrayList<List<Object>>();
        var goneIds = new ArrayList<List<Object>>();
        var goneNames = new ArrayList<List<Object>>();
        rows.forEach((name, row) -> {
            if (Objects.equals(row.stored, row.current)) {
                return;
            } else if (row.current == null) {
                goneIds.add(List.of(row.id));
                goneNames.add(List.of(name));
            } else {
                bodies.add(List.of(row.id, ItemCodec.encode(row.current, definitions)));
            }
            if (row.stored == null) {
                newNames.add(List.of(name, row.id));
            }
            terms.changed(row.id, row.stored, row.current);
        });
        rows.clear();
        sql.executeForEach("DELETE FROM kicker_finder_item WHERE id = ?", goneIds);
        sql.executeForEach("DELETE FROM kicker_finder_name WHERE name = ?", goneNames);
        sql.executeForEach(
                "INSERT INTO kicker_finder_item VALUES (?,?)" + sql.dialect.orOverwrite("id", "body"), bodies);
        sql.executeForEach("INSERT INTO kicker_finder_name VALUES (?,?)", newNames);
    }
}
