package io.kicker.ioc.internal.console;

import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.ioc.internal.glob.Glob;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the IOC's own PVs. Descriptions and alarms are each one reference to an immutable value, and are read without
 * the records' locks, so that a search neither delays processing nor waits for it.
 */
final class RecordSearch {
    private static final int MOST_WORDS = 16;

    private final Source channels;
    private final RecordDirectory directory;

    private record Alarmed(String name, Alarm alarm) {
        /** Worst first, but records that were merely never processed come last. */
        int rank() {
            return alarm.condition() == Condition.UDF ? 0 : -alarm.severity().code();
        }
    }

    RecordSearch(Source channels, RecordDirectory directory) {
        this.channels = channels;
        this.directory = directory;
    }

    /** PVs in the order of their loading. A name that can be opened as typed, such as a field's, comes first. */
    Map<String, Object> find(Visitor visitor, ListQuery query) {
        Predicate<String> wanted = matcher(query.text());
        Stream<String> typed = Stream.of(query.text()).filter(name -> !name.isEmpty() && channels.has(name));
        Stream<String> listed =
                channels.names().stream().filter(name -> !name.equals(query.text()) && wanted.test(name));
        return page(visitor, query, Stream.concat(typed, listed));
    }

    /** Records that are in alarm now. */
    Map<String, Object> alarms(Visitor visitor, ListQuery query) {
        Predicate<String> wanted = matcher(query.text());
        var status = new Sample();
        var alarmed = new ArrayList<Alarmed>();
        for (RecordView record : directory.records()) {
            record.readStatus(status);
            if (status.alarm().severity() != Severity.NO_ALARM && wanted.test(record.name())) {
                alarmed.add(new Alarmed(record.name(), status.alarm()));
            }
        }
        alarmed.sort(Comparator.comparingInt(Alarmed::rank));
        return page(visitor, query, alarmed.stream().map(Alarmed::name));
    }

    /** The names of the fields of the record that is named. */
    Map<String, Object> fields(Visitor visitor, ListQuery query) {
        RecordView record = directory.find(query.text());
        List<String> fields = record == null
                ? List.of()
                : record.type().allFields().stream()
                        .map(field -> field.name())
                        .filter(field -> visitor.mayRead(query.text() + "." + field))
                        .toList();
        return Json.object("fields", fields);
    }

    private static Map<String, Object> page(Visitor visitor, ListQuery query, Stream<String> names) {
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
        } else if (lower(name).contains(word)) {
            return true;
        }
        RecordView record = directory.find(name);
        return record != null && lower(record.peek(record.type().common().desc)).contains(word);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
