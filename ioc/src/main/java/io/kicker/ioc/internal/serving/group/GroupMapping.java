package io.kicker.ioc.internal.serving.group;

import static io.kicker.pvdata.ScalarType.LONG;

import io.kicker.ioc.internal.serving.filter.FilteredName;
import io.kicker.text.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one name in a group stands for. Its settings may come from several places, and are fixed once the IOC starts. */
final class GroupMapping {
    /** The values of {@code +type}. */
    enum Type {
        SCALAR,
        PLAIN,
        ANY,
        META,
        PROC,
        STRUCTURE,
        CONST
    }

    final String name;
    GroupOrigin origin;
    Type type = Type.SCALAR;
    String channel = "";
    String id = "";
    List<String> triggers = List.of();

    @Nullable
    Long putOrder;

    @Nullable
    Object constant;

    GroupMapping(String name, GroupOrigin origin) {
        this.name = name;
        this.origin = origin;
    }

    boolean hasChannel() {
        return type != Type.STRUCTURE && type != Type.CONST;
    }

    /** The name of the channel's field, without filters. */
    String field() {
        FilteredName parts = FilteredName.of(channel);
        return parts == null ? channel : parts.field();
    }

    /**
     * Takes a setting, and says whether there is such a one.
     *
     * @throws IllegalArgumentException if its value is not of the right kind
     */
    boolean set(String key, @Nullable Object value, GroupOrigin from) {
        if (value == null || value instanceof List) {
            throw new IllegalArgumentException("it cannot be an array or null");
        } else if (value instanceof JsonObject) {
            throw new IllegalArgumentException("it is nested too deeply; name an inner field as \"outer.inner\"");
        }
        String text = value.toString();
        switch (key) {
            case "+type" -> type = typeNamed(text);
            case "+channel" -> {
                channel = from.channel(text);
                origin = from;
            }
            case "+id" -> id = text;
            case "+trigger" ->
                triggers = text.isBlank() ? List.of() : List.of(text.strip().split("\\s*,\\s*"));
            case "+putorder" -> putOrder = (Long) LONG.convert(value);
            case "+const" -> constant = value;
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Type typeNamed(String word) {
        return Stream.of(Type.values())
                .filter(type -> type.name().toLowerCase(Locale.ROOT).equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        '"' + word + "\" is none of scalar, plain, any, meta, proc, structure and const"));
    }
}
