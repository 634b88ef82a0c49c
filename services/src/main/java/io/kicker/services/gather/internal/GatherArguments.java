package io.kicker.services.gather.internal;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Named arguments, from a call or a file. Stock tools send everything as text, so each is converted as it is read. */
public final class GatherArguments {
    /** The keys that define a gather. */
    static final List<String> DEFINITION = List.of(
            "name", "pvs", "query", "sort", "type", "fresh", "rate", "timeout", "putTimeout", "align", "tolerance");

    private final Map<String, ? extends @Nullable Object> values;

    /** Finds the members that a query of the item finder stands for. */
    public interface Directory {
        List<String> find(String query, String sort);
    }

    GatherArguments(Map<String, ? extends @Nullable Object> values) {
        this.values = values;
    }

    /** The query of an NTURI, or the fields of any other structure. */
    static GatherArguments of(Structure call) {
        return new GatherArguments(
                (call.has("query") && call.get("query") instanceof Structure query ? query : call).toMap());
    }

    void allowOnly(List<String> keys, String... more) {
        List<String> allowed = Stream.concat(Stream.of(more), keys.stream()).toList();
        for (String key : values.keySet()) {
            if (!allowed.contains(key)) {
                throw new IllegalArgumentException(Printable.quote(key) + " is not one of " + allowed);
            }
        }
    }

    boolean has(String key) {
        return values.get(key) != null && !"".equals(values.get(key));
    }

    String text(String key, String otherwise) {
        return (String) get(key, ScalarType.STRING, otherwise);
    }

    String required(String key) {
        if (!has(key)) {
            throw new IllegalArgumentException(key + " is missing");
        }
        return text(key, "");
    }

    boolean flag(String key, boolean otherwise) {
        return (Boolean) get(key, ScalarType.BOOLEAN, otherwise);
    }

    double number(String key, double otherwise) {
        return (Double) get(key, ScalarType.DOUBLE, otherwise);
    }

    private Object get(String key, ScalarType type, Object otherwise) {
        try {
            return has(key) ? type.convert(values.get(key)) : otherwise;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + ": " + e.getMessage(), e);
        }
    }

    GatherDefinition definition(String name, Directory directory) {
        String type = text("type", "double");
        if (!type.equals("double") && !type.equals("any")) {
            throw new IllegalArgumentException("type is double or any, not " + Printable.quote(type));
        }
        Alignment alignment = Alignment.parse(text("align", "none"));
        if (has("tolerance") && alignment != Alignment.TIME) {
            throw new IllegalArgumentException("tolerance goes with align=time");
        }
        return new GatherDefinition(
                name,
                members(directory),
                type.equals("any"),
                flag("fresh", true),
                number("rate", alignment == Alignment.NONE ? 10 : GatherDefinition.HIGHEST_RATE),
                number("timeout", 0.75),
                number("putTimeout", 30),
                alignment,
                number("tolerance", alignment == Alignment.TIME ? 0.001 : 0));
    }

    private List<String> members(Directory directory) {
        if (has("pvs") == has("query")) {
            throw new IllegalArgumentException("give the members either as a list in pvs, or as a query of the finder");
        }
        if (has("query")) {
            List<String> found = directory.find(required("query"), text("sort", ""));
            if (found.isEmpty()) {
                throw new IllegalArgumentException(
                        "nothing in the finder matches " + Printable.quote(required("query")));
            }
            return found;
        }
        if (has("sort")) {
            throw new IllegalArgumentException("sort goes with query; a list keeps its own order");
        }
        Object pvs = values.get("pvs");
        if ((pvs instanceof Array array ? array.toList() : pvs) instanceof Collection<?> list) {
            var names = new ArrayList<String>();
            list.forEach(name -> names.add((String) ScalarType.STRING.convert(name)));
            return names;
        }
        return GatherNames.split(required("pvs"));
    }
}
