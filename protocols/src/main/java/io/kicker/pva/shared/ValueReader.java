package io.kicker.pva.shared;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.kicker.pvdata.Union;
import io.kicker.pvdata.UnionType;
import java.util.Arrays;

/** Decodes values of known types. */
final class ValueReader {
    private final MessageReader in;
    private final TypeReader types;

    ValueReader(MessageReader in, TypeReader types) {
        this.in = in;
        this.types = types;
    }

    Object read(Type type, int depth) {
        in.spend(1);
        types.requireDepth(depth);
        if (type instanceof ScalarType scalar) {
            return scalar(scalar);
        } else if (type instanceof StructureType structure) {
            var fields = new Object[structure.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = read(structure.field(i).type(), depth + 1);
            }
            return structure.create(fields);
        } else if (type instanceof ArrayType array) {
            return array(array.element(), depth);
        } else if (type instanceof UnionType union) {
            return union(union, depth);
        }
        Type held = types.read(depth + 1);
        return held == null ? Any.EMPTY : new Any(held, read(held, depth + 1));
    }

    Structure readPartial(Structure previous, ChangeSet marked, int base, int depth) {
        StructureType type = previous.type();
        if (marked.has(base)) {
            return (Structure) read(type, depth);
        }
        if (!marked.hasAny(base, base + type.span())) {
            return previous;
        }
        var fields = new Object[type.size()];
        for (int i = 0; i < fields.length; i++) {
            int offset = base + type.offset(i);
            if (previous.get(i) instanceof Structure inner) {
                fields[i] = readPartial(inner, marked, offset, depth + 1);
            } else {
                fields[i] = marked.has(offset) ? read(type.field(i).type(), depth + 1) : previous.get(i);
            }
        }
        return type.create(fields);
    }

    private Object scalar(ScalarType type) {
        return switch (type) {
            case STRING -> in.readString();
            case DOUBLE -> in.readDouble();
            case FLOAT -> in.readFloat();
            default -> type.box(in.readInteger(type));
        };
    }

    private Array array(Type element, int depth) {
        int count = in.readCount();
        if (element instanceof ScalarType scalar && scalar != ScalarType.STRING) {
            return in.readNumbers(scalar, count);
        }
        in.spend(count);
        if (element == ScalarType.STRING) {
            return in.readStrings(count);
        }
        var items = new Object[count];
        for (int i = 0; i < count; i++) {
            items[i] = in.readByte() == 0 ? absent(element) : read(element, depth + 1);
        }
        return Array.of(element, Arrays.asList(items));
    }

    /** Arrays hold no nulls. The stand-in is shared, but is written out in full if the array is sent on. */
    private Object absent(Type element) {
        in.spend(element instanceof StructureType structure ? structure.span() : 1);
        return element.defaultValue();
    }

    private Union union(UnionType type, int depth) {
        int selector = in.readSize();
        if (selector >= type.members().size()) {
            throw in.fault("a union has no member number " + selector);
        }
        return selector < 0
                ? type.defaultValue()
                : new Union(type, selector, read(type.members().get(selector).type(), depth + 1));
    }
}
