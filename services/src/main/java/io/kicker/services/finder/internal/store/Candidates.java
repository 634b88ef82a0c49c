package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.query.ItemCondition;
import io.kicker.services.finder.internal.query.Patterns;
import io.kicker.services.finder.internal.query.QueryPattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * What the index says about a query.
 *
 * @param ids every match, and perhaps more
 * @param unchecked the conditions that it is cheaper to test on those items than to look up
 */
record Candidates(BitSet ids, List<ItemCondition> unchecked) {
    /** Reading an item costs about as much as this many rows of the index. */
    private static final int ROWS_PER_ITEM = 2;

    private static final int LEAST_BUDGET = 200;

    static Candidates of(List<ItemCondition> conditions, Sql sql, Definitions definitions) {
        BitSet ids = null;
        var unchecked = new ArrayList<ItemCondition>();
        for (ItemCondition condition : conditions.stream()
                .sorted(Comparator.comparingInt(Candidates::cost))
                .toList()) {
            long budget = ids == null ? TermReader.NO_BUDGET : LEAST_BUDGET + (long) ROWS_PER_ITEM * ids.cardinality();
            BitSet matching = new TermReader(sql, definitions, budget).matching(condition);
            if (matching == null) {
                unchecked.add(condition);
            } else if (ids == null) {
                ids = matching;
            } else {
                ids.and(matching);
            }
        }
        return new Candidates(ids == null ? TermReader.having(sql, TermReader.EXISTS) : ids, unchecked);
    }

    /**
     * For a caller from whom some items' labels are hidden. The index knows those labels, so it may only rule out what
     * would not match without them either, and each item is then tested as the caller sees it.
     */
    static Candidates withHiddenLabels(List<ItemCondition> conditions, Sql sql, Definitions definitions) {
        var unlabelled = new Item("", "");
        Candidates indexed = of(
                conditions.stream()
                        .filter(condition -> condition.isOnName() || !condition.test(unlabelled))
                        .toList(),
                sql,
                definitions);
        return new Candidates(
                indexed.ids,
                conditions.stream()
                        .filter(condition -> !condition.isOnName() || indexed.unchecked.contains(condition))
                        .toList());
    }

    boolean accepts(Item item) {
        for (ItemCondition condition : unchecked) {
            if (!condition.test(item)) {
                return false;
            }
        }
        return true;
    }

    /** Ranks conditions by cost: exact look-ups, ranges, scans, and last negations, which rule out few items. */
    private static int cost(ItemCondition condition) {
        if (condition instanceof ItemCondition.Named named) {
            return cost(named.names());
        } else if (condition instanceof ItemCondition.Labelled labelled && !labelled.other()) {
            return labelled.kind() == LabelKind.TAG ? 0 : cost(labelled.values());
        }
        return 3;
    }

    private static int cost(Patterns patterns) {
        if (patterns.globs().isEmpty()) {
            return 0;
        }
        return patterns.matchesAll()
                ? 3
                : patterns.globs().stream().map(QueryPattern::prefix).anyMatch(String::isEmpty) ? 2 : 1;
    }
}
