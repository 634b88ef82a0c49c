package io.kicker.ioc.internal.serving.group;

import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;

import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.pvdata.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out a group's type. Mappings that name the same structure merge, and fields keep the order of first mention. */
final class GroupType {
    /** Where QSRV 2 tells a client the options that it is served with. */
    static final String OPTIONS = "record._options";

    private final Node top = new Node();

    private static final class Node {
        final Map<String, Node> children = new LinkedHashMap<>();
        String id = "";
        boolean repeated;

        @Nullable
        Type leaf;

        Node child(String name, boolean isRepeated, boolean isLeaf) {
            Node child = children.get(name);
            if (child == null) {
                child = new Node();
                child.repeated = isRepeated;
                children.put(name, child);
            } else if (child.repeated != isRepeated || (child.leaf != null) != isLeaf) {
                throw new IllegalArgumentException("another mapping makes " + name + " a different kind of field");
            }
            return child;
        }

        void merge(Type type) {
            if (type instanceof StructureType structure) {
                id = structure.id().isEmpty() ? id : structure.id();
                structure
                        .fields()
                        .forEach(field -> child(field.name(), false, !(field.type() instanceof StructureType))
                                .merge(field.type()));
            } else {
                leaf = type;
            }
        }

        Type toType() {
            if (leaf != null) {
                return leaf;
            }
            StructureType.Builder structure = StructureType.builder(id);
            children.forEach((name, child) -> structure.add(name, child.toType()));
            return repeated ? structure.build().array() : structure.build();
        }
    }

    GroupType(String id) {
        top.id = id;
        add(
                FieldPath.parse(OPTIONS),
                StructureType.builder("")
                        .add("queueSize", INT)
                        .add("atomic", BOOLEAN)
                        .build());
    }

    /**
     * Adds a mapping's fields.
     *
     * @param channel describes the mapping's channel, if it has one
     * @throws IllegalArgumentException if they do not fit
     */
    void add(GroupMapping mapping, @Nullable Description channel) {
        if (mapping.name.isEmpty() && mapping.type != GroupMapping.Type.META) {
            throw new IllegalArgumentException("only +type \"meta\" can stand at the top of the structure");
        }
        Type type = switch (mapping.type) {
            case SCALAR -> Objects.requireNonNull(channel).normativeType();
            case PLAIN -> plainType(Objects.requireNonNull(channel));
            case ANY -> AnyType.ANY;
            case META ->
                StructureType.builder("")
                        .add("alarm", Alarm.TYPE)
                        .add("timeStamp", TimeStamps.TYPE)
                        .build();
            case STRUCTURE -> StructureType.builder(mapping.id).build();
            case CONST -> constantType(mapping.constant);
            case PROC -> null;
        };
        if (type != null) {
            add(FieldPath.parse(mapping.name), type);
        }
    }

    private void add(FieldPath place, Type type) {
        Node node = top;
        for (int i = 0; i < place.steps().size(); i++) {
            FieldPath.Step step = place.steps().get(i);
            boolean isLeaf = i == place.steps().size() - 1 && !(type instanceof StructureType);
            if (isLeaf && step.isElement()) {
                throw new IllegalArgumentException("only structures can be indexed, as in a[0].x");
            }
            node = node.child(step.name(), step.isElement(), isLeaf);
        }
        node.merge(type);
    }

    StructureType toType() {
        return (StructureType) top.toType();
    }

    static Type plainType(Description channel) {
        return channel.kind() == Kind.ARRAY ? channel.type().array() : channel.type();
    }

    private static Type constantType(@Nullable Object constant) {
        if (constant == null) {
            throw new IllegalArgumentException("it needs a +const");
        }
        return Objects.requireNonNull(Any.of(constant).type());
    }
}
