package io.kicker.ioc.internal.record.overlay;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code sim:FIELD} tags of one simulation's records. */
public final class Overlay {
    /** A slip in the tag's spelling must not make it one that nobody reads. */
    private static final Pattern TAG = Pattern.compile("(?i)\\s*sim(?:[:.](.*?))?\\s*");

    private final Database database;
    private final Map<FieldAddress, Rule> rules = new LinkedHashMap<>();

    public Overlay(Database database) {
        this.database = database;
    }

    /** Reads the tags, once all files have been loaded. */
    public void resolve(Faults faults) {
        for (RecordView record : database.engine().directory().records()) {
            record.info().forEach((tag, text) -> {
                try {
                    add(record, tag, text);
                } catch (IllegalArgumentException e) {
                    faults.error(database.locate(record, tag), tag + " of " + record.name() + ": " + e.getMessage());
                }
            });
        }
    }

    private void add(RecordView record, String tag, String text) {
        Matcher name = TAG.matcher(tag);
        if (name.matches()) {
            String field = Objects.requireNonNullElse(name.group(1), "").toUpperCase(Locale.ROOT);
            Rule rule = RuleParser.parse(database.engine(), record, field, text);
            rules.put(rule.target(), rule);
        }
    }

    /**
     * Stores the first values of devices' inputs. A simulated instrument says what its record holds, and may do so before
     * {@link #start}; an older value would then wait for the scans to start, and replace the first.
     */
    public void preset() {
        for (Rule rule : rules.values()) {
            Sample first = rule.first();
            if (first != null && !rule.follows() && rule.isReading()) {
                rule.target().record().locked(record -> rule.target().field().store(record, first));
            }
        }
    }

    /** Gives the first values, and begins to follow. The database must have been initialised. */
    public void start() {
        for (Rule rule : rules.values()) {
            Sample first = rule.first();
            if (first != null && !rule.follows()) {
                rule.put(first);
            }
        }
        rules.values().stream().filter(Rule::follows).forEach(rule -> new Follower(rule).start());
    }

    /** The names of the PVs that have a tag. */
    public Stream<String> names() {
        return rules.values().stream().map(Rule::name);
    }
}
