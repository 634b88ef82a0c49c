package io.kicker.services.finder.internal.query;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.query.ItemCondition.Either;
import io.kicker.services.finder.internal.query.ItemCondition.Labelled;
import io.kicker.services.finder.internal.query.ItemCondition.Named;
import io.kicker.services.finder.internal.query.ItemCondition.Not;
import io.kicker.text.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns typed terms and ChannelFinder's parameters into one query. */
final class QueryParser {
    private static final Limit PATTERNS = Limit.of("EPICS_KICKER_MAX_QUERY_PATTERNS", 20_000);

    /** Globs have a lower limit, since each may have to be tried on every name or value. */
    private static final Limit GLOBS = Limit.of("EPICS_KICKER_MAX_QUERY_GLOBS", 1_000);

    private final Settings settings;
    private final List<ItemCondition> conditions = new ArrayList<>();
    private Order order = Order.BY_NAME;
    private Patterns show = Patterns.ALL;
    private String after = "";
    private int from;
    private int size = Query.UNLIMITED;
    private int patternCount;
    private int globCount;

    QueryParser(Settings settings) {
        this.settings = settings;
    }

    Query parse(List<Term> terms, Map<String, List<String>> given) {
        var parameters = new LinkedHashMap<String, List<String>>();
        given.forEach((key, values) -> parameters.put(key, new ArrayList<>(values)));
        for (Term term : terms) {
            if (term.isComparison()) {
                conditions.add(comparison(term));
            } else {
                parameters
                        .computeIfAbsent(term.key(), unused -> new ArrayList<>())
                        .add(term.value());
            }
        }
        parameters.forEach((key, values) -> add(QueryEscapes.strip(key), values));
        if (!after.isEmpty() && !order.isByName()) {
            throw FinderException.invalid("~search_after pages in order of name; with ~sort, use ~from");
        }
        return new Query(List.copyOf(conditions), order, after, from, size, show);
    }

    private void add(String key, List<String> values) {
        switch (key) {
            case "~name", "~name!" -> values.forEach(value -> require(key, new Named(patterns(Patterns.split(value)))));
            case "~tag", "~tag!" ->
                values.forEach(value -> require(
                        key, new Labelled(LabelKind.TAG, patterns(Patterns.split(value)), Patterns.ALL, false)));
            case "~size" -> size = largest(key, values);
            case "~from" -> from = largest(key, values);
            case "~search_after" -> after = searchAfter(values.get(0));
            case "~sort" -> order = Order.by(alternatives(values));
            case "~show" -> show = patterns(alternatives(values));
            case "~track_total_hits" -> {}
            default -> conditions.add(property(key, alternatives(values)));
        }
    }

    private ItemCondition comparison(Term term) {
        BigDecimal bound = term.value().length() > ItemTexts.MAX_VALUE ? null : ItemTexts.number(term.value());
        if (bound == null || term.key().startsWith("~")) {
            throw FinderException.invalid(ItemTexts.quote(term.toString())
                    + " does not compare a property with a number, as s>=2.5 and s<100 do."
                    + " A range is two such terms, and a name's < or > needs a backslash");
        }
        // It reads all of the property's values, as a glob may.
        globCount++;
        return new ItemCondition.Compared(
                patterns(List.of(term.subject())),
                term.operator().startsWith("<"),
                term.operator().endsWith("="),
                bound);
    }

    private void require(String key, ItemCondition condition) {
        conditions.add(key.endsWith("!") ? new Not(condition) : condition);
    }

    private ItemCondition property(String key, List<String> values) {
        if (key.startsWith("~")) {
            throw FinderException.invalid(ItemTexts.quote(key) + " is not a keyword"
                    + Spelling.hint(key, Query.KEYWORDS) + "; there are " + String.join(", ", Query.KEYWORDS));
        }
        boolean negated = QueryEscapes.endsWith(key, '!');
        Patterns names = patterns(List.of(negated ? QueryEscapes.strip(key.substring(0, key.length() - 1)) : key));
        if (!negated) {
            return new Labelled(LabelKind.PROPERTY, names, patterns(values), false);
        }
        var either = new ArrayList<ItemCondition>();
        for (String value : values) {
            // Each of these reads all of the property's values, as a glob may.
            globCount++;
            boolean lacks = value.equals("*");
            var labelled = new Labelled(LabelKind.PROPERTY, names, patterns(List.of(value)), !lacks);
            either.add(lacks ? new Not(labelled) : labelled);
        }
        return new Either(either);
    }

    private Patterns patterns(List<String> alternatives) {
        patternCount += alternatives.size();
        if (patternCount > settings.get(PATTERNS)) {
            throw FinderException.invalid("the query has more than " + settings.describe(PATTERNS, "patterns"));
        }
        Patterns patterns = Patterns.of(alternatives);
        globCount += patterns.globs().size();
        if (globCount > settings.get(GLOBS)) {
            throw FinderException.invalid(
                    "the query has more than " + settings.describe(GLOBS, "patterns with * or ?"));
        }
        return patterns;
    }

    private static List<String> alternatives(List<String> values) {
        return values.stream().flatMap(value -> Patterns.split(value).stream()).toList();
    }

    private static String searchAfter(String name) {
        if (!name.isEmpty()) {
            ItemTexts.check("~search_after", name, ItemTexts.MAX_NAME);
        }
        return name;
    }

    private static int largest(String key, List<String> values) {
        long largest = 0;
        for (String value : values) {
            if (!value.strip().matches("\\d{1,18}")) {
                throw FinderException.invalid(key + " must be a whole number from 0 up, not " + ItemTexts.quote(value));
            }
            largest = Math.max(largest, Long.parseLong(value.strip()));
        }
        return (int) Math.min(largest, Query.UNLIMITED);
    }
}
