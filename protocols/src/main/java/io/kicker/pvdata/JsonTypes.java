package io.kicker.pvdata;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The notation for types that {@link PvJson} describes. A field whose name begins with {@code @} gets a second one. */
final class JsonTypes {
    private static final String ID = "@id";
    private static final String UNION = "@union";
    private static final String TABLE = "@table";

    private JsonTypes() {}

    static Object describe(Type type) {
        if (type instanceof ArrayType array) {
            Object element = describe(array.element());
            return element instanceof String name ? name + "[]" : List.of(element);
        }
        if (type instanceof UnionType union) {
            return withId(union.id(), Map.of(UNION, describe(union.members())));
        }
        if (type instanceof StructureType structure) {
            return structure.equals(standard(structure.id()))
                    ? structure.id()
                    : withId(structure.id(), describe(structure.fields()));
        }
        return type.toString();
    }

    private static Map<String, Object> describe(List<Field> fields) {
        var members = new LinkedHashMap<String, Object>();
        fields.forEach(
                field -> members.put((field.name().startsWith("@") ? "@" : "") + field.name(), describe(field.type())));
        return members;
    }

    private static Map<String, Object> withId(String id, Map<String, Object> members) {
        var all = new LinkedHashMap<String, Object>(id.isEmpty() ? Map.of() : Map.of(ID, id));
        all.putAll(members);
        return all;
    }

    static Type interpret(@Nullable Object json) {
        if (json instanceof String text) {
            String name = text.replace(" ", "");
            return name.endsWith("[]")
                    ? named(name.substring(0, name.length() - 2)).array()
                    : named(name);
        }
        if (json instanceof List<?> element && element.size() == 1) {
            return interpret(element.get(0)).array();
        }
        if (!(json instanceof Map<?, ?> object)) {
            throw new IllegalArgumentException(
                    Text.brief(json) + " is not a type; give a name, an object of fields, or an array of one type");
        }
        var members = new LinkedHashMap<Object, @Nullable Object>(object);
        if (!((members.containsKey(ID) ? members.remove(ID) : "") instanceof String id)) {
            throw new IllegalArgumentException(ID + " must be a string");
        }
        if (members.size() == 1 && members.get(UNION) instanceof Map<?, ?> choices) {
            return new UnionType(id, fields(choices));
        }
        if (object.size() == 1 && members.get(TABLE) instanceof Map<?, ?> columns) {
            return NormativeTypes.table(fields(columns).stream()
                    .map(column -> column.type() instanceof ScalarType scalar
                            ? new Field(column.name(), scalar.array())
                            : column)
                    .toList());
        }
        return StructureType.of(id, fields(members));
    }

    private static List<Field> fields(Map<?, ?> members) {
        var fields = new ArrayList<Field>();
        members.forEach((key, type) -> {
            String name = String.valueOf(key);
            if (name.startsWith("@") && !name.startsWith("@@")) {
                throw new IllegalArgumentException(Text.brief(name) + " is out of place: " + UNION + " and " + TABLE
                        + " take an object and stand alone, and a field's name doubles its @");
            }
            fields.add(new Field(
                    name.startsWith("@") ? name.substring(1) : name, JsonValues.at(name, () -> interpret(type))));
        });
        return fields;
    }

    private static Type named(String name) {
        int open = name.indexOf('<');
        boolean generic = open > 0 && name.endsWith(">");
        String element = generic ? name.substring(open + 1, name.length() - 1) : "";
        StructureType standard = standard(name);
        return switch (generic ? name.substring(0, open + 1) : name) {
            case "any" -> AnyType.ANY;
            case "NTEnum" -> NormativeTypes.enumeration();
            case "NTNDArray" -> NormativeTypes.ndArray();
            case "NTMultiChannel" -> NormativeTypes.multiChannel();
            case "NTScalar<" -> NormativeTypes.scalar(scalar(element));
            case "NTScalarArray<" -> NormativeTypes.scalarArray(scalar(element));
            case "NTScalarMultiChannel<" -> NormativeTypes.scalarMultiChannel(scalar(element));
            default -> standard != null ? standard : scalar(name);
        };
    }

    private static @Nullable StructureType standard(String id) {
        return switch (id) {
            case "alarm_t" -> Alarm.TYPE;
            case "time_t" -> TimeStamps.TYPE;
            case "enum_t" -> NormativeTypes.ENUM_VALUE;
            default -> null;
        };
    }

    private static ScalarType scalar(String name) {
        for (ScalarType type : ScalarType.values()) {
            if (type.toString().equals(name)) {
                return type;
            }
        }
        throw new IllegalArgumentException("no type is named " + Text.brief(name) + "; the scalars are "
                + List.of(ScalarType.values()) + ", and a normative type reads like NTScalar<double>");
    }
}
