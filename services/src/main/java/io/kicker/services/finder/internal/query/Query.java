package io.kicker.services.finder.internal.query;

import io.kicker.limit.Settings;
import java.util.List;
import java.util.Map;

/**
 * Which items, in what order, and which page of them.
 *
 * @param conditions all must hold
 * @param after only names that sort after this one; empty for all
 * @param from how many matches to skip
 * @param size the most matches to give, or {@link #UNLIMITED}
 * @param show the properties and tags to give
 */
public record Query(List<ItemCondition> conditions, Order order, String after, int from, int size, Patterns show) {
    public static final int UNLIMITED = Integer.MAX_VALUE;
    public static final List<String> KEYWORDS =
            List.of("~name", "~tag", "~size", "~from", "~search_after", "~sort", "~show");
    public static final Query ALL = new Query(List.of(), Order.BY_NAME, "", 0, UNLIMITED, Patterns.ALL);

    /** Reads ChannelFinder's parameters, such as {@code ~name} and {@code elemType!}, with their values. */
    public static Query of(Map<String, List<String>> parameters, Settings settings) {
        return of(List.of(), parameters, settings);
    }

    /** Reads typed terms together with such parameters. Only terms can compare numbers. */
    public static Query of(List<Term> terms, Map<String, List<String>> parameters, Settings settings) {
        return new QueryParser(settings).parse(terms, parameters);
    }

    /** Reads terms such as {@code SR:* elemType=BPM ~tag!=spare}. */
    public static Query parse(String terms) {
        return of(Terms.split(terms).stream().map(Term::of).toList(), Map.of(), Settings.ofProcess());
    }

    public Query withPage(String newAfter, int newFrom, int newSize) {
        return new Query(conditions, order, newAfter, newFrom, newSize, show);
    }
}
