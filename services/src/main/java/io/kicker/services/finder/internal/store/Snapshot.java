package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Key;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.item.Texts;
import io.kicker.services.finder.internal.query.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The directory at one moment. It is valid only during the call that it was given to. */
public final class Snapshot {
    private static final int NAMES_PER_STEP = 2_000;

    /** More matches than this are put in order by the database, when that keeps them out of memory. */
    private static final int MAX_SORTED_BY_NAME = Store.DEFAULT_MAX_RESULTS;

    private final Sql sql;
    private final Definitions definitions;
    private final ItemTable items;
    private final int maxResults;

    Snapshot(Sql sql, Definitions definitions, int maxResults) {
        this.sql = sql;
        this.definitions = definitions;
        this.maxResults = maxResults;
        items = new ItemTable(sql, definitions);
    }

    /** Every property and tag, with its owner. */
    public SortedMap<Key, String> owners() {
        return definitions.owners();
    }

    public @Nullable Item get(String name) {
        Integer id = items.idsOf(List.of(name)).get(name);
        return id == null ? null : items.read(new int[] {id}).get(0);
    }

    /** The number of matches on all pages. */
    public int count(Query query) {
        Candidates candidates = Candidates.of(query.conditions(), sql, definitions);
        if (candidates.unchecked().isEmpty()) {
            return candidates.ids().cardinality();
        }
        int[] count = {0};
        ItemTable.inRuns(
                candidates.ids(),
                run -> count[0] += (int)
                        items.read(run).stream().filter(candidates::accepts).count());
        return count[0];
    }

    /** The whole page, or a refusal if it is too large to hold; never a part of it. */
    public Listing find(Query query) {
        Candidates candidates = Candidates.of(query.conditions(), sql, definitions);
        if (candidates.unchecked().isEmpty() && query.after().isEmpty()) {
            checkSize(Math.min(query.size(), candidates.ids().cardinality() - query.from()));
        }
        var page = new ArrayList<Item>();
        forEach(query, candidates, item -> {
            page.add(item);
            checkSize(page.size());
        });
        return new Listing(page, owners());
    }

    /** The items that have a property or tag, spelled just so, each with only that label. */
    public List<Item> having(Key key) {
        var candidates = new Candidates(TermReader.having(sql, definitions.idOf(key)), List.of());
        checkSize(candidates.ids().cardinality());
        var found = new ArrayList<Item>();
        forEach(Query.ALL, candidates, item -> found.add(only(Set.of(key), item)));
        return found;
    }

    /** Gives the page item by item. In order of name, it may be of any size. */
    public void forEach(Query query, Consumer<Item> action) {
        forEach(query, Candidates.of(query.conditions(), sql, definitions), action);
    }

    private void forEach(Query query, Candidates candidates, Consumer<Item> action) {
        Consumer<Item> shown = showing(query, action);
        long count = candidates.ids().cardinality();
        long end = (long) query.from() + query.size();
        // With matches spread evenly, a walk reads this many names before the page is full.
        double walkLength = (double) end * candidates.ids().length() / Math.max(1, count);
        if (query.order().isByName() && (walkLength < count || count > Math.min(maxResults, MAX_SORTED_BY_NAME))) {
            walkByName(query, candidates, end, shown);
        } else {
            sorted(query, candidates, end).stream().skip(query.from()).forEach(shown);
        }
    }

    private void walkByName(Query query, Candidates candidates, long end, Consumer<Item> action) {
        long position = 0;
        String after = query.after();
        do {
            var ids = IntStream.builder();
            after = items.idsAfter(after, NAMES_PER_STEP, ids);
            long enough = candidates.unchecked().isEmpty() ? end - position : NAMES_PER_STEP;
            List<Item> step = items.read(
                    ids.build().filter(candidates.ids()::get).limit(enough).toArray());
            query.order().sort(step, owners().keySet());
            for (Item item : step) {
                if (position < end && candidates.accepts(item) && position++ >= query.from()) {
                    action.accept(item);
                }
            }
        } while (position < end && !after.isEmpty());
    }

    /** The first {@code end} matches, of which at most twice as many are held at a time. */
    private List<Item> sorted(Query query, Candidates candidates, long end) {
        var best = new ArrayList<Item>();
        ItemTable.inRuns(candidates.ids(), run -> {
            for (Item item : items.read(run)) {
                if (candidates.accepts(item) && Texts.compare(item.name(), query.after()) > 0) {
                    best.add(item);
                }
            }
            checkSize(Math.min(best.size(), end));
            if (best.size() > 2 * end) {
                keepFirst(end, best, query);
            }
        });
        keepFirst(end, best, query);
        return best;
    }

    private void keepFirst(long count, List<Item> matches, Query query) {
        query.order().sort(matches, owners().keySet());
        matches.subList((int) Math.min(count, matches.size()), matches.size()).clear();
    }

    private Consumer<Item> showing(Query query, Consumer<Item> action) {
        if (query.show().matchesAll()) {
            return action;
        }
        Set<Key> shown = owners().keySet().stream()
                .filter(key -> query.show().matches(key.name()))
                .collect(Collectors.toSet());
        return item -> action.accept(only(shown, item));
    }

    private static Item only(Set<Key> keys, Item item) {
        List<Label> labels = item.labels().stream()
                .filter(label -> keys.contains(label.key()))
                .toList();
        return new Item(item.name(), item.owner(), labels);
    }

    private void checkSize(long size) {
        if (size > maxResults) {
            throw FinderException.invalid("the answer would have more than " + maxResults
                    + " channels; narrow the query, or take it in pages with ~size and ~search_after");
        }
    }
}
