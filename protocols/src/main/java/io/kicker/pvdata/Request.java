package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A pvRequest: which fields an operation is about, and options for it, as in
 * {@code record[process=true]field(value,alarm.severity)}. Options are interpreted once, when the request is made.
 */
public final class Request {
    /** Of types and values on the wire, and so of the paths in a pvRequest. */
    public static final Limit TYPE_DEPTH = Limit.of("EPICS_KICKER_MAX_TYPE_DEPTH", 64, 250);
    /** The characters of a pvRequest, and of its fields' paths when each is written out in full. */
    public static final Limit LENGTH = Limit.of("EPICS_KICKER_MAX_PVREQUEST_CHARACTERS", 1 << 20);

    /** Every field, and no options. */
    public static final Request DEFAULT = new Request(List.of(), Map.of());

    /** A put that is answered when the processing that it starts has ended. */
    public static final Request BLOCKING = new Request(List.of(), Map.of("block", "true"));

    private static final String OPTIONS = "_options";

    private final List<String> fields;
    private final Map<String, String> options;
    private final Processing processing;
    private final boolean blocks;

    /** Whether an operation processes its record. */
    public enum Processing {
        /** A put does if the field asks for it and the record is passive. A get does not. */
        PASSIVE,
        ALWAYS,
        NEVER
    }

    Request(List<String> fields, Map<String, String> options) {
        this.fields = List.copyOf(fields);
        this.options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
        blocks = flag("block", false);
        if (flag("process", false)) {
            processing = Processing.ALWAYS;
        } else {
            processing = flag("process", true) ? Processing.PASSIVE : Processing.NEVER;
        }
    }

    /**
     * Parses the text form. A bare list, such as {@code value,alarm}, stands for {@code field(value,alarm)}.
     *
     * @throws IllegalArgumentException with the position of the fault
     */
    public static Request parse(String text) {
        return new RequestParser(text).parse();
    }

    /** Reads the structure that pvAccess sends. What it does not know, it ignores. */
    public static Request from(Structure request) {
        var fields = new ArrayList<String>();
        for (String section : List.of("field", "putField", "getField")) {
            if (request.type().find(section) instanceof StructureType selection) {
                addPaths(selection, "", fields);
            }
        }
        var options = new LinkedHashMap<String, String>();
        if (request.type().find("record." + OPTIONS) instanceof StructureType) {
            request.getStructure("record." + OPTIONS).toMap().forEach((name, value) -> {
                if (Any.of(value).type() instanceof ScalarType) {
                    options.put(name, (String) STRING.convert(value));
                }
            });
        }
        return new Request(fields, options);
    }

    private static void addPaths(StructureType selection, String prefix, List<String> paths) {
        for (Field field : selection.fields()) {
            if (!field.name().equals(OPTIONS)) {
                int before = paths.size();
                if (field.type() instanceof StructureType inner) {
                    addPaths(inner, prefix + field.name() + ".", paths);
                }
                if (paths.size() == before) {
                    paths.add(prefix + field.name());
                }
            }
        }
    }

    /** The structure that pvAccess sends. */
    public Structure toStructure() {
        var request = new LinkedHashMap<String, Object>();
        request.put("field", selection(fields, 1, Settings.ofProcess().get(TYPE_DEPTH)));
        if (!options.isEmpty()) {
            request.put("record", Map.of(OPTIONS, options));
        }
        return Structure.of(request);
    }

    /** A peer may have sent a name with dots that is no path. It stays one name. */
    private static Map<String, Object> selection(List<String> paths, int depth, int deepest) {
        var children = new LinkedHashMap<String, List<String>>();
        for (String path : paths) {
            boolean divisible = !path.startsWith(".") && !path.endsWith(".") && depth < deepest;
            String[] steps = path.split("\\.", divisible ? 2 : 1);
            children.computeIfAbsent(steps[0], name -> new ArrayList<>()).add(steps.length > 1 ? steps[1] : "");
        }
        var selection = new LinkedHashMap<String, Object>();
        children.forEach((name, rest) ->
                selection.put(name, rest.contains("") ? Map.of() : selection(rest, depth + 1, deepest)));
        return selection;
    }

    /** The paths asked for; none means every field. */
    public List<String> fields() {
        return fields;
    }

    /** Those of a type's fields that are asked for. It is empty if the type has none of them. */
    public ChangeSet select(StructureType type) {
        if (fields.isEmpty()) {
            return ChangeSet.ALL;
        }
        return ChangeSet.of(
                type, fields.stream().filter(path -> type.find(path) != null).toArray(String[]::new));
    }

    public Map<String, String> options() {
        return options;
    }

    public Request withOption(String name, String value) {
        var more = new LinkedHashMap<>(options);
        more.put(name, value);
        return new Request(fields, more);
    }

    /** An option that is true or false. */
    public boolean flag(String name, boolean otherwise) {
        return switch (options.getOrDefault(name, "").toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> otherwise;
        };
    }

    /** An option that is a whole number. */
    public int number(String name, int otherwise) {
        try {
            String text = options.get(name);
            return text == null ? otherwise : (Integer) ScalarType.INT.convert(text);
        } catch (IllegalArgumentException e) {
            return otherwise;
        }
    }

    /** The {@code process} option. */
    public Processing processing() {
        return processing;
    }

    /** The {@code block} option: whether a put waits for the processing that it starts. */
    public boolean blocks() {
        return blocks;
    }

    /** The {@code DBE} option, a number or names, as {@link Events} bits; value and alarm if it names none. */
    public int events() {
        String names = options.getOrDefault("DBE", "").toUpperCase(Locale.ROOT);
        int events = (number("DBE", 0) & Events.ALL)
                | (names.contains("VALUE") ? Events.VALUE : 0)
                | (names.contains("ARCHIVE") || names.contains("LOG") ? Events.ARCHIVE : 0)
                | (names.contains("ALARM") ? Events.ALARM : 0)
                | (names.contains("PROPERTY") ? Events.PROPERTY : 0);
        return events == 0 ? Events.VALUE | Events.ALARM : events;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Request that && fields.equals(that.fields) && options.equals(that.options);
    }

    @Override
    public int hashCode() {
        return 31 * fields.hashCode() + options.hashCode();
    }

    @Override
    public String toString() {
        String record = options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining(",", "record[", "]"));
        return (options.isEmpty() ? "" : record) + "field(" + String.join(",", fields) + ")";
    }
}
