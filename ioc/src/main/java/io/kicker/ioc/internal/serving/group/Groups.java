package io.kicker.ioc.internal.serving.group;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The group PVs of an IOC. One thread defines them and then calls {@link #resolve}; from then on any may open them. */
public final class Groups implements Source {
    /** The info tag that defines groups. */
    public static final String TAG = "Q:group";

    private static final Limit FILE_LENGTH = Limit.of("EPICS_KICKER_MAX_GROUP_FILE_CHARACTERS", 16_000_000);

    private final Source members;
    private final Supplier<Settings> settings;
    private final Faults faults;
    private final Map<String, GroupDefinition> definitions = new LinkedHashMap<>();
    private volatile Map<String, Group> groups = Map.of();

    /** Members are opened in the given source, for whoever opens their group. */
    public Groups(Source members, Supplier<Settings> settings, Faults faults) {
        this.settings = settings;
        this.members = members;
        this.faults = faults;
    }

    /** Takes definitions from a JSON file, as {@code dbLoadGroup} does. */
    public void load(Path file, Macros macros) {
        var text = new StringBuilder();
        try (LineReader lines = LineReader.open(file, settings.get())) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                text.append(macros.expand(line, lines.settings())).append('\n');
                lines.settings().check(FILE_LENGTH, text.length(), "it has more than", "characters");
            }
            define(text.toString(), line -> new GroupOrigin(new Location(file.toString(), line, 0), ""));
        } catch (IOException e) {
            faults.error(Location.of(file.toString()), LineReader.reason(e));
        } catch (IllegalArgumentException e) {
            faults.error(Location.of(file.toString()), String.valueOf(e.getMessage()));
        }
    }

    /**
     * Adds what the records' info tags say, reports the faults, and serves the groups that have none.
     *
     * @param taken whether another PV has a name
     */
    public void resolve(Database database, Predicate<String> taken) {
        List<RecordView> tagged = database.engine().directory().records().stream()
                .filter(record -> record.info().containsKey(TAG))
                .toList();
        for (RecordView record : tagged) {
            var origin = new GroupOrigin(database.locate(record, TAG), record.name());
            try {
                define(record.info().getOrDefault(TAG, ""), line -> origin);
            } catch (IllegalArgumentException e) {
                origin.warn(faults, "it is ignored: " + e.getMessage());
            }
        }
        Map<String, Group> sound = new LinkedHashMap<>();
        definitions.forEach((name, definition) -> {
            Group group = definition.resolve(
                    database.engine(),
                    taken.or(pv -> database.engine().directory().address(pv) != null));
            if (group != null) {
                sound.put(name, group);
            }
        });
        definitions.clear();
        groups = Collections.unmodifiableMap(sound);
    }

    private void define(String json, IntFunction<GroupOrigin> originOfLine) {
        if (!(JsonReader.readJson5(json, settings.get()) instanceof JsonObject all)) {
            throw new IllegalArgumentException("expected a JSON object");
        }
        for (JsonObject.Member group : all.members()) {
            GroupOrigin origin = originOfLine.apply(group.line());
            if (group.value() instanceof JsonObject parts && !group.key().isEmpty()) {
                GroupDefinition definition =
                        definitions.computeIfAbsent(group.key(), name -> new GroupDefinition(name, origin, faults));
                parts.members().forEach(part -> definition.add(part, originOfLine.apply(part.line())));
            } else {
                origin.warn(
                        faults, '"' + group.key() + "\" is ignored: expected a group's name, and its fields in braces");
            }
        }
    }

    @Override
    public boolean has(String name) {
        return groups.containsKey(name);
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        return protocol != Protocol.CA && has(name);
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        Group group = groups.get(name);
        if (group == null || caller.protocol() == Protocol.CA) {
            return null;
        }
        Map<GroupMapping, Channel> opened = new HashMap<>();
        try {
            for (GroupMapping mapping : group.mappings) {
                if (mapping.hasChannel()) {
                    Channel channel = members.open(mapping.channel, caller, listener);
                    if (channel == null) {
                        throw new IllegalArgumentException(mapping.channel + " cannot be opened");
                    }
                    opened.put(mapping, channel);
                }
            }
            return new GroupChannel(group, opened);
        } catch (IllegalArgumentException e) {
            opened.values().forEach(Channel::close);
            throw new ChannelException("group " + name + ": " + e.getMessage(), e);
        }
    }

    @Override
    public Collection<String> names() {
        return groups.keySet();
    }
}
