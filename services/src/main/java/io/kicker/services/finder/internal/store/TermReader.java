package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.query.ItemCondition;
import io.kicker.services.finder.internal.query.Patterns;
import io.kicker.services.finder.internal.query.QueryPattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers conditions from the index, which holds the set of items for each term: a definition and a folded value.
 * A set costs a row per block, not per item, so even terms that half the directory shares are cheap to intersect.
 */
final class TermReader {
    /** The definition under which each item's own name is a term. */
    static final int NAME = 0;

    /** The definition of the one term that every item has. */
    static final int EXISTS = -1;

    static final long NO_BUDGET = Long.MAX_VALUE;

    private static final String SELECT = "SELECT block, members, folded FROM kicker_finder_term WHERE definition = ?";

    private final Sql sql;
    private final Definitions definitions;
    private long rowsLeft;

    /** @param budget how many rows are worth reading, before it is cheaper to test the items themselves */
    TermReader(Sql sql, Definitions definitions, long budget) {
        this.sql = sql;
        this.definitions = definitions;
        rowsLeft = budget;
    }

    /** Every item that has the definition, with whatever value. */
    static BitSet having(Sql sql, int definition) {
        var members = new ItemIds();
        sql.select(SELECT, List.of(definition), row -> members.addBlock(row.getInt(1), row.getBytes(2)));
        return members.toBitSet();
    }

    /** The items that meet the condition, or null if the budget ran out. */
    @Nullable
    BitSet matching(ItemCondition condition) {
        BitSet ids = evaluate(condition);
        return rowsLeft > 0 ? ids : null;
    }

    private BitSet evaluate(ItemCondition condition) {
        if (condition instanceof ItemCondition.Not not) {
            BitSet ids = having(sql, EXISTS);
            ids.andNot(evaluate(not.condition()));
            return ids;
        } else if (condition instanceof ItemCondition.Either either) {
            var ids = new BitSet();
            either.conditions().forEach(part -> ids.or(evaluate(part)));
            return ids;
        }
        var members = new ItemIds();
        if (condition instanceof ItemCondition.Named named) {
            addMatches(named.names().matchesAll() ? EXISTS : NAME, named.names(), members);
        } else if (condition instanceof ItemCondition.Compared compared) {
            definitions.owners().keySet().stream()
                    .filter(compared::covers)
                    .forEach(key -> add(definitions.idOf(key), "", List.of(), compared::accepts, members));
        } else if (condition instanceof ItemCondition.Labelled labelled) {
            definitions.owners().keySet().stream().filter(labelled::covers).forEach(key -> {
                if (labelled.other()) {
                    add(
                            definitions.idOf(key),
                            "",
                            List.of(),
                            value -> !labelled.values().matchesFolded(value),
                            members);
                } else {
                    addMatches(definitions.idOf(key), labelled.values(), members);
                }
            });
        }
        return members.toBitSet();
    }

    private void addMatches(int definition, Patterns patterns, ItemIds members) {
        for (List<String> literals : Sql.batches(List.copyOf(patterns.literals()))) {
            add(definition, " AND folded IN " + Sql.placeholders(literals.size()), literals, null, members);
        }
        for (QueryPattern glob : patterns.globs()) {
            var parameters = new ArrayList<>(List.of(glob.prefix()));
            String where = " AND folded >= ?";
            String end = endOfRange(glob.prefix());
            if (!end.isEmpty()) {
                where += " AND folded < ?";
                parameters.add(end);
            }
            // Rows that the database filters out cannot be counted, so it filters only when there is no budget.
            if (rowsLeft == NO_BUDGET && !glob.infix().isEmpty()) {
                where += " AND " + sql.dialect.contains("folded");
                parameters.add(glob.infix());
            }
            add(definition, where, parameters, glob.isPrefix() ? null : glob::matches, members);
        }
    }

    private void add(
            int definition, String where, List<String> values, @Nullable Predicate<String> test, ItemIds members) {
        if (rowsLeft <= 0) {
            return;
        }
        var parameters = new ArrayList<Object>(List.of(definition));
        parameters.addAll(values);
        boolean limited = rowsLeft != NO_BUDGET;
        if (limited) {
            parameters.add(rowsLeft);
        }
        long rows = sql.select(SELECT + where + (limited ? " LIMIT ?" : ""), parameters, row -> {
            if (test == null || test.test(row.getString(3))) {
                members.addBlock(row.getInt(1), row.getBytes(2));
            }
        });
        if (limited) {
            rowsLeft -= rows;
        }
    }

    /** The first text after all that start with the prefix; empty if there is none. */
    private static String endOfRange(String prefix) {
        if (prefix.isEmpty()) {
            return "";
        }
        int last = prefix.codePointBefore(prefix.length());
        String rest = prefix.substring(0, prefix.length() - Character.charCount(last));
        if (last == Character.MAX_CODE_POINT) {
            return endOfRange(rest);
        }
        return rest + Character.toString(last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1);
    }
}
