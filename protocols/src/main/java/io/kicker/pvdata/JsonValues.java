package io.kicker.pvdata;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns parsed JSON into values. */
final class JsonValues {
    static final String TYPE = "@type";
    static final String VALUE = "@value";

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private JsonValues() {}

    static Object convert(@Nullable Object json, Type type) {
        if (type instanceof StructureType structure) {
            return update(structure.defaultValue(), json);
        }
        if (type instanceof ArrayType array) {
            return array(json instanceof List<?> items ? items : Collections.singletonList(json), array);
        }
        if (type instanceof UnionType union) {
            return union(json, union);
        }
        return type == AnyType.ANY ? infer(json) : type.convert(json);
    }

    static Structure update(Structure original, @Nullable Object json) {

        if (!(json instanceof Map<?, ?> members)) {
            throw new IllegalArgumentException(Text.brief(json) + " is not a structure");
        }
        var revision = new StructureUpdate(original);
        members.forEach((key, value) -> {
            String path = String.valueOf(key);
            revision.change(
                    path,
                    (type, present) -> at(
                            path,
                            () -> present instanceof Structure inner ? update(inner, value) : convert(value, type)));
        });
        return revision.finish();
    }

    private static Array array(List<?> items, ArrayType type) {
        var elements = new ArrayList<Object>(items.size());
        try {
            for (Object item : items) {
                elements.add(convert(item, type.element()));
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("element " + elements.size() + ": " + e.getMessage(), e);
        }
        return Array.of(type.element(), elements);
    }

    private static Union union(@Nullable Object json, UnionType type) {
        if (json instanceof Map<?, ?> chosen && chosen.size() == 1) {
            for (Field member : type.members()) {
                if (chosen.containsKey(member.name())) {
                    return type.select(
                            member.name(), at(member.name(), () -> convert(chosen.get(member.name()), member.type())));
                }
            }
        }
        return type.convert(json);
    }

    static Any infer(@Nullable Object json) {
        return Any.of(plain(json));
    }

    /** Resolves what JSON could not say directly, and leaves the choice of types to {@link Any#of}. */
    private static @Nullable Object plain(@Nullable Object json) {
        if (json instanceof Map<?, ?> members) {
            if (members.keySet().equals(Set.of(TYPE, VALUE))) {
                Type type = JsonTypes.interpret(members.get(TYPE));
                return new Any(type, convert(members.get(VALUE), type));
            }
            var fields = new LinkedHashMap<Object, @Nullable Object>();
            members.forEach((name, value) -> fields.put(name, plain(value)));
            return Structure.of(fields);
        }
        if (json instanceof List<?> items) {
            // Among other words, "NaN" is only a word.
            if (items.stream().allMatch(String.class::isInstance) && !NOT_FINITE.containsAll(items)) {
                return Array.of(ScalarType.STRING, items);
            }
            var elements = new ArrayList<@Nullable Object>(items.size());
            items.forEach(item -> elements.add(plain(item)));
            return Any.of(elements).value();
        }
        if (json instanceof BigInteger big && (big.signum() < 0 || big.bitLength() > Long.SIZE)) {
            return ScalarType.DOUBLE.convert(big);
        }
        return json instanceof String text && NOT_FINITE.contains(text) ? Double.valueOf(text) : json;
    }

    /** Puts a name before the message of a failure, so that it tells the whole path. */
    static <T> T at(String name, Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }
}
