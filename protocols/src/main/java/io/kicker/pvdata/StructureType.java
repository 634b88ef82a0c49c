package io.kicker.pvdata;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of named fields.
 *
 * <p>A <i>path</i> names a nested field with dots, as in {@code alarm.severity}. Fields are also numbered depth first,
 * from 0 for the structure itself; a {@link ChangeSet} holds these <i>offsets</i>.
 */
public final class StructureType implements Type {
    private final String id;
    private final List<Field> fields;
    private final Map<String, Integer> indexes;
    private final int[] offsets;
    private final int hash;
    private final Structure empty;

    private StructureType(String id, List<Field> fields) {
        this.id = id;
        this.fields = List.copyOf(fields);
        indexes = indexByName(fields);
        offsets = new int[fields.size() + 1];
        offsets[0] = 1;
        var defaults = new Object[fields.size()];
        for (int i = 0; i < defaults.length; i++) {
            Type type = fields.get(i).type();
            offsets[i + 1] = Math.addExact(offsets[i], type instanceof StructureType inner ? inner.span() : 1);
            defaults[i] = type.defaultValue();
        }
        hash = 31 * id.hashCode() + this.fields.hashCode();
        empty = new Structure(this, defaults);
    }

    public static StructureType of(String id, List<Field> fields) {
        return new StructureType(id, fields);
    }

    /** Starts a type with an id such as {@code epics:nt/NTScalar:1.0}, which may be empty. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /** Starts a type that has this one's id and fields. */
    public Builder toBuilder() {
        var builder = new Builder(id);
        builder.fields.addAll(fields);
        return builder;
    }

    static Map<String, Integer> indexByName(List<Field> fields) {
        var indexes = new HashMap<String, Integer>();
        for (Field field : fields) {
            if (indexes.put(field.name(), indexes.size()) != null) {
                throw new IllegalArgumentException("two fields are named " + Text.brief(field.name()));
            }
        }
        return indexes;
    }

    public String id() {
        return id;
    }

    public List<Field> fields() {
        return fields;
    }

    /** The number of direct fields. */
    public int size() {
        return offsets.length - 1;
    }

    public Field field(int index) {
        return fields.get(index);
    }

    /** The position of a direct field, or -1. */
    public int indexOf(String name) {
        return indexes.getOrDefault(name, -1);
    }

    /** The type of the field at a path, or null if there is none. */
    public @Nullable Type find(String path) {
        int index = firstStep(path);
        if (index < 0) {
            return null;
        }
        Type type = field(index).type();
        String rest = afterFirstStep(path, index);
        return rest.isEmpty() ? type : type instanceof StructureType inner ? inner.find(rest) : null;
    }

    /** How many offsets this structure takes, its own included. */
    public int span() {
        return offsets[size()];
    }

    /** The offset of a direct field. */
    public int offset(int index) {
        return offsets[index];
    }

    /**
     * The offset of the field at a path.
     *
     * @throws IllegalArgumentException if there is none
     */
    public int offset(String path) {
        int index = requireFirstStep(path);
        String rest = afterFirstStep(path, index);
        return offsets[index]
                + (rest.isEmpty() ? 0 : ((StructureType) field(index).type()).offset(rest));
    }

    /** A name may hold dots itself, so the whole path is tried as one first. */
    private int firstStep(String path) {
        int index = indexOf(path);
        int dot = index < 0 ? path.indexOf('.') : -1;
        return dot < 0 || dot == path.length() - 1 ? index : indexOf(path.substring(0, dot));
    }

    int requireFirstStep(String path) {
        int index = firstStep(path);
        if (index < 0
                || !(field(index).type() instanceof StructureType
                        || afterFirstStep(path, index).isEmpty())) {
            throw new IllegalArgumentException("no field " + Text.brief(path) + " among "
                    + fields.stream().map(Field::name).toList());
        }
        return index;
    }

    String afterFirstStep(String path, int index) {
        int length = field(index).name().length();
        return length == path.length() ? "" : path.substring(length + 1);
    }

    @Override
    public Structure defaultValue() {
        return empty;
    }

    /** A structure of this type, from a value for each field in order. */
    public Structure create(@Nullable Object... values) {
        if (values.length != size()) {
            throw new IllegalArgumentException(values.length + " values for " + size() + " fields");
        }
        var converted = new Object[values.length];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = convertField(i, values[i]);
        }
        return new Structure(this, converted);
    }

    Object convertField(int index, @Nullable Object value) {
        Field field = field(index);
        try {
            return field.type().convert(value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(field.name() + ": " + e.getMessage(), e);
        }
    }

    /** As {@link Type#convert}. Fields are matched by name, and those not given keep their defaults. */
    @Override
    public Structure convert(@Nullable Object value) {
        if (value instanceof Structure structure) {
            return structure.type().equals(this) ? structure : empty.with(structure.toMap());
        }
        if (value instanceof Map<?, ?> map) {
            return empty.with(map);
        }
        if (value instanceof Any any) {
            return convert(any.value());
        }
        throw new IllegalArgumentException(Text.brief(value) + " is not a structure");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof StructureType that
                        && hash == that.hash
                        && id.equals(that.id)
                        && fields.equals(that.fields));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return Text.tree(this, null);
    }

    /** Collects the fields of a type. */
    public static final class Builder {
        private final String id;
        private final List<Field> fields = new ArrayList<>();

        private Builder(String id) {
            this.id = id;
        }

        public Builder add(String name, Type type) {
            fields.add(new Field(name, type));
            return this;
        }

        public StructureType build() {
            return new StructureType(id, fields);
        }
    }
}
