package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.IocLabels;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.Listing;
import io.kicker.services.finder.internal.query.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The directory at one moment, as one caller sees it. It is valid only during the call that it was given to. */
public final class StoreView {
    private static final int NAMES_PER_STEP = 2_000;

    /** More matches than this are put in order by the database, when that keeps them out of memory. */
    private static final int MAX_SORTED_BY_NAME = Store.DEFAULT_MAX_RESULTS;

    private final Sql sql;
    private final Definitions definitions;
    private final ItemTable items;
    private final int maxResults;
    private final Visibility visibility;
    private final boolean mayHide;
    private final Map<LabelKey, Boolean> shownKeys = new HashMap<>();

    StoreView(Sql sql, Definitions definitions, int maxResults, Visibility visibility) {
        this.sql = sql;
        this.definitions = definitions;
        this.maxResults = maxResults;
        this.visibility = visibility;
        mayHide = visibility.mayHide(definitions.owners().keySet());
        items = new ItemTable(sql, definitions);
    }

    /** Every property and tag, with its owner. Only those that it {@link #shows} are for the caller to know of. */
    public SortedMap<LabelKey, String> owners() {
        return definitions.owners();
    }

    /** Whether a property or tag exists, and is not known only from records that are hidden. */
    public boolean shows(LabelKey key) {
        String owner = owners().get(key);
        if (owner == null || !mayHide || !IocLabels.isFromRecord(key, owner)) {
            return owner != null;
        }
        return shownKeys.computeIfAbsent(
                key,
                unused -> TermReader.having(sql, definitions.idOf(key)).stream()
                        .anyMatch(id ->
                                !visibility.hides(items.read(new int[] {id}).get(0))));
    }

    public @Nullable Item get(String name) {
        Integer id = items.idsOf(List.of(name)).get(name);
        return id == null ? null : read(new int[] {id}).get(0);
    }

    /** The number of matches on all pages. */
    public int count(Query query) {
        Candidates candidates = candidates(query);
        if (candidates.unchecked().isEmpty()) {
            return candidates.ids().cardinality();
        }
        int[] count = {0};
        ItemTable.inRuns(
                candidates.ids(),
                run -> count[0] +=
                        (int) read(run).stream().filter(candidates::accepts).count());
        return count[0];
    }

    /** The whole page, or a refusal if it is too large to hold; never a part of it. */
    public Listing find(Query query) {
        Candidates candidates = candidates(query);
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

    /** Stops once it has {@code enough} matches, in no order. Unlike a page, this costs no more in a large store. */
    public List<Item> some(Query query, int enough) {
        Candidates candidates = candidates(query);
        var found = new ArrayList<Item>();
        ItemTable.inRuns(candidates.ids(), run -> {
            if (found.size() < enough) {
                read(run).stream().filter(candidates::accepts).forEach(found::add);
            }
        });
        return found;
    }

    /** The items that have a property or tag, with the same case, each with only that label. */
    public List<Item> having(LabelKey key) {
        var candidates = new Candidates(TermReader.having(sql, definitions.idOf(key)), List.of());
        var found = new ArrayList<Item>();
        forEach(Query.ALL, candidates, item -> {
            if (item.valueOf(key) != null) {
                found.add(item.only(key::equals));
                checkSize(found.size());
            }
        });
        return found;
    }

    /** Gives the page item by item. In order of name, it may be of any size. */
    public void forEach(Query query, Consumer<Item> action) {
        forEach(query, candidates(query), action);
    }

    private Candidates candidates(Query query) {
        return mayHide
                ? Candidates.withHiddenLabels(query.conditions(), sql, definitions)
                : Candidates.of(query.conditions(), sql, definitions);
    }

    private List<Item> read(int[] ids) {
        List<Item> read = items.read(ids);
        if (mayHide) {
            read.replaceAll(visibility::shown);
        }
        return read;
    }

    private void sort(List<Item> matches, Query query) {
        query.order().sort(matches, owners().keySet(), this::shows);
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
            List<Item> step =
                    read(ids.build().filter(candidates.ids()::get).limit(enough).toArray());
            sort(step, query);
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
            for (Item item : read(run)) {
                if (candidates.accepts(item)
                        && (query.after().isEmpty() || ItemTexts.compare(item.name(), query.after()) > 0)) {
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
        sort(matches, query);
        matches.subList((int) Math.min(count, matches.size()), matches.size()).clear();
    }

    private Consumer<Item> showing(Query query, Consumer<Item> action) {
        if (query.show().matchesAll()) {
            return action;
        }
        Set<LabelKey> shown = owners().keySet().stream()
                .filter(key -> query.show().matches(key.name()))
                .collect(Collectors.toSet());
        return item -> action.accept(item.only(shown::contains));
    }

    private void checkSize(long size) {
        if (size > maxResults) {
            throw FinderException.invalid("the answer would have more than " + maxResults
                    + " channels; narrow the query, or take it in pages with ~size and ~search_after");
        }
    }
}
