package io.kicker.ioc.internal.serving.group;

import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.DOUBLE;

import io.kicker.channel.Description;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.serving.filter.FilteredName;
import io.kicker.ioc.internal.serving.filter.Filters;
import io.kicker.limit.Limit;
import io.kicker.text.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that has been said about one group. A fault in it is a warning, since the records run without the group. */
final class GroupDefinition {
    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_GROUP_DEPTH", 20, 50);
    /** The most mappings in a group. */
    static final Limit MAPPINGS = Limit.of("EPICS_KICKER_MAX_GROUP_MAPPINGS", 10_000);

    private final String name;
    private final GroupOrigin origin;
    private final Faults faults;
    private final Map<String, GroupMapping> mappings = new TreeMap<>();
    private String id = "";
    private boolean atomic = true;
    private boolean faulty;

    GroupDefinition(String name, GroupOrigin origin, Faults faults) {
        this.name = name;
        this.origin = origin;
        this.faults = faults;
    }

    /** Takes one of the group's own settings, or a mapping. */
    void add(JsonObject.Member member, GroupOrigin from) {
        if (member.value() instanceof JsonObject settings) {
            GroupMapping mapping = mappings.computeIfAbsent(member.key(), key -> new GroupMapping(key, from));
            settings.members().forEach(setting -> set(mapping, setting, from));
        } else if (member.value() == null || member.value() instanceof List) {
            refuse(from, member.key() + " cannot be an array or null");
        } else if (member.key().equals("+id")) {
            id = member.value().toString();
        } else if (member.key().equals("+atomic")) {
            try {
                atomic = (Boolean) BOOLEAN.convert(member.value());
            } catch (IllegalArgumentException e) {
                refuse(from, "+atomic must be true or false");
            }
        } else {
            ignore(from, "the unknown option " + member.key());
        }
    }

    private void set(GroupMapping mapping, JsonObject.Member setting, GroupOrigin from) {
        String earlier = mapping.channel;
        try {
            if (!mapping.set(setting.key(), setting.value(), from)) {
                ignore(from, "the unknown option " + setting.key() + " of " + quoted(mapping));
            } else if (!earlier.isEmpty() && !earlier.equals(mapping.channel)) {
                ignore(from, earlier + ", since " + quoted(mapping) + " is mapped again");
            }
        } catch (IllegalArgumentException e) {
            refuse(from, setting.key() + " of " + quoted(mapping) + ": " + e.getMessage());
        }
    }

    /** The group, or null if it has faults, which have then been reported. */
    @Nullable
    Group resolve(Engine engine, Predicate<String> taken) {
        if (taken.test(name)) {
            refuse(origin, "another PV has that name");
        } else if (mappings.values().stream()
                .anyMatch(mapping ->
                        mapping.name.split("\\.", -1).length > engine.settings().get(DEPTH))) {
            refuse(origin, "a field's name is more than " + engine.settings().describe(DEPTH, "levels deep"));
        } else if (mappings.size() > engine.settings().get(MAPPINGS)) {
            refuse(origin, "it has more than " + engine.settings().describe(MAPPINGS, "mappings"));
            return null;
        }
        List<GroupMapping> ordered = new ArrayList<>(mappings.values());
        ordered.sort(Comparator.comparing(
                (GroupMapping mapping) -> mapping.putOrder, Comparator.nullsFirst(Comparator.naturalOrder())));
        Map<GroupMapping, FieldAddress> fields = new HashMap<>();
        var shape = new GroupType(id);
        for (GroupMapping mapping : ordered) {
            try {
                if (mapping.hasChannel()) {
                    fields.put(mapping, fieldOf(mapping, engine));
                } else if (!mapping.channel.isEmpty()) {
                    ignore(mapping.origin, "the +channel of " + quoted(mapping) + ", whose +type has none");
                }
                // Whether the names fit together does not depend on the fields' types, which are not settled yet.
                shape.add(mapping, Description.scalar(DOUBLE, ""));
            } catch (IllegalArgumentException e) {
                refuse(mapping.origin, quoted(mapping) + ": " + e.getMessage());
            }
            mapping.triggers.stream()
                    .filter(target -> !target.equals("*") && !mappings.containsKey(target))
                    .forEach(target ->
                            ignore(mapping.origin, "the +trigger \"" + target + "\", which is none of its fields"));
        }
        return faulty ? null : new Group(id, atomic, ordered, fields);
    }

    private static FieldAddress fieldOf(GroupMapping mapping, Engine engine) {
        if (mapping.channel.isEmpty()) {
            throw new IllegalArgumentException("it needs a +channel");
        }
        FieldAddress field = engine.directory().address(mapping.field());
        if (field == null) {
            throw new IllegalArgumentException("there is no field " + mapping.field());
        }
        FilteredName filtered = FilteredName.of(mapping.channel);
        if (filtered != null) {
            Filters.check(filtered.filters(), engine);
        }
        return field;
    }

    private static String quoted(GroupMapping mapping) {
        return '"' + mapping.name + '"';
    }

    private void ignore(GroupOrigin from, String what) {
        from.warn(faults, "group " + name + " ignores " + what);
    }

    private void refuse(GroupOrigin from, String cause) {
        faulty = true;
        from.warn(faults, "group " + name + " is not served: " + cause);
    }
}
