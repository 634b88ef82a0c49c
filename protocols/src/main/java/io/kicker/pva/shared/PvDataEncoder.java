package io.kicker.pva.shared;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.kicker.pvdata.Union;
import io.kicker.pvdata.UnionType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes types and values, for {@link MessageWriter}. */
final class PvDataEncoder {
    private PvDataEncoder() {}

    static void type(MessageWriter out, @Nullable Type type) {
        out.writeByte(type == null ? TypeCodes.NULL : code(type));
        if (type instanceof StructureType structure) {
            members(out, structure.id(), structure.fields());
        } else if (type instanceof UnionType union) {
            members(out, union.id(), union.members());
        } else if (type instanceof ArrayType array
                && (array.element() instanceof StructureType || array.element() instanceof UnionType)) {
            type(out, array.element());
        }
    }

    private static int code(Type type) {
        if (type instanceof ScalarType scalar) {
            return TypeCodes.of(scalar);
        } else if (type instanceof ArrayType array) {
            return code(array.element()) | TypeCodes.ARRAY;
        } else if (type instanceof AnyType) {
            return TypeCodes.ANY;
        }
        return type instanceof UnionType ? TypeCodes.UNION : TypeCodes.STRUCTURE;
    }

    private static void members(MessageWriter out, String id, List<Field> members) {
        out.writeString(id).writeSize(members.size());
        for (Field member : members) {
            type(out.writeString(member.name()), member.type());
        }
    }

    static void value(MessageWriter out, Type type, Object value) {
        if (type instanceof ScalarType scalar) {
            scalar(out, scalar, value);
        } else if (value instanceof Structure structure) {
            for (int i = 0; i < structure.type().size(); i++) {
                value(out, structure.type().field(i).type(), structure.get(i));
            }
        } else if (value instanceof Array array) {
            array(out, array);
        } else if (value instanceof Union union) {
            out.writeSize(union.selector());
            if (union.value() != null) {
                value(out, union.type().members().get(union.selector()).type(), union.value());
            }
        } else {
            var any = (Any) value;
            type(out, any.type());
            if (any.type() != null && any.value() != null) {
                value(out, any.type(), any.value());
            }
        }
    }

    static void partial(MessageWriter out, Structure value, ChangeSet marked, int base) {
        StructureType type = value.type();
        if (marked.has(base)) {
            value(out, type, value);
        } else if (marked.hasAny(base, base + type.span())) {
            for (int i = 0; i < type.size(); i++) {
                int offset = base + type.offset(i);
                if (value.get(i) instanceof Structure inner) {
                    partial(out, inner, marked, offset);
                } else if (marked.has(offset)) {
                    value(out, type.field(i).type(), value.get(i));
                }
            }
        }
    }

    private static void scalar(MessageWriter out, ScalarType type, Object value) {
        switch (type) {
            case STRING -> out.writeString((String) value);
            case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
            case DOUBLE -> out.writeDouble((Double) value);
            case FLOAT -> out.writeFloat((Float) value);
            default -> out.writeInteger(type, ((Number) value).longValue());
        }
    }

    static void array(MessageWriter out, Array array) {
        out.writeSize(array.length());
        Type element = array.elementType();
        if (element == ScalarType.STRING) {
            out.writeStrings(array);
        } else if (element instanceof ScalarType scalar) {
            out.writeNumbers(array, scalar);
        } else {
            for (int i = 0; i < array.length(); i++) {
                out.writeByte(1); // not null
                value(out, element, array.get(i));
            }
        }
    }
}
