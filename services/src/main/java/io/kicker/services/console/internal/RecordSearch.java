package io.kicker.services.console.internal;

import io.kicker.channel.Source;
import io.kicker.ioc.service.IocStatus;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.text.Glob;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the IOC's own PVs. A search takes no record's lock, so it neither delays processing nor waits for it. */
record RecordSearch(Source channels, IocStatus status) {
    private static final int MOST_WORDS = 16;

    /** PVs in the order of their loading. A name that can be opened as typed, such as a field's, comes first. */
    Map<String, Object> find(BrowserUser visitor, ListQuery query) {
        Predicate<String> wanted = matcher(query.text());
        Stream<String> typed = Stream.of(query.text()).filter(name -> !name.isEmpty() && channels.has(name));
        Stream<String> listed =
                channels.names().stream().filter(name -> !name.equals(query.text()) && wanted.test(name));
        return page(visitor, query, Stream.concat(typed, listed));
    }

    /** Records that are in alarm now. In an IOC that is {@code guarded} by access rules, there may be more. */
    Map<String, Object> alarms(BrowserUser visitor, ListQuery query, boolean guarded) {
        Predicate<String> wanted = matcher(query.text());
        Stream<String> names = status.alarms().entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .sorted(Comparator.comparingInt(entry -> rank(entry.getValue())))
                .map(Map.Entry::getKey);
        Map<String, Object> page = page(visitor, query, names);
        page.put("guarded", guarded);
        return page;
    }

    /** Worst first, but records that were merely never processed come last. */
    private static int rank(Alarm alarm) {
        return alarm.condition() == Condition.UDF ? 0 : -alarm.severity().code();
    }

    private static Map<String, Object> page(BrowserUser visitor, ListQuery query, Stream<String> names) {
        return query.pageOf(names.filter(visitor::mayRead).map(name -> Json.object("name", name)));
    }

    /** Each word must fit, in any case: one with a wildcard the whole name, and any other a part of name or DESC. */
    private Predicate<String> matcher(String text) {
        List<String> words = Stream.of(lower(text).split("\\s+"))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.size() > MOST_WORDS) {
            throw new IllegalArgumentException("a search has at most " + MOST_WORDS + " words");
        }
        return name -> words.stream().allMatch(word -> fits(word, name));
    }

    private boolean fits(String word, String name) {
        if (word.contains("*") || word.contains("?")) {
            return Glob.matches(word, lower(name));
        }
        return lower(name).contains(word) || lower(status.description(name)).contains(word);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
