package io.kicker.pva.shared;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ArrayType;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Field;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.Type;
import io.kicker.pvdata.Union;
import io.kicker.pvdata.UnionType;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes types of every kind, and values for them. */
final class RandomData {
    private static final List<ScalarType> SCALARS = List.of(ScalarType.values());

    private final Random random;

    RandomData(long seed) {
        random = new Random(seed);
    }

    StructureType structure(int depth) {
        return StructureType.of(text(), fields(depth));
    }

    private List<Field> fields(int depth) {
        return IntStream.range(0, random.nextInt(9))
                .mapToObj(i -> new Field("f" + i, type(depth - 1)))
                .toList();
    }

    private Type type(int depth) {
        Type element = switch (random.nextInt(depth <= 0 ? 1 : 6)) {
            case 1, 2 -> structure(depth);
            case 3 -> new UnionType(text(), fields(depth));
            case 4 -> AnyType.ANY;
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
        return random.nextInt(4) == 0 ? element.array() : element;
    }

    Object value(Type type) {
        if (type instanceof ScalarType scalar) {
            return scalar == ScalarType.STRING ? text() : scalar.box(random.nextLong() >> random.nextInt(64));
        } else if (type instanceof StructureType structure) {
            return structure.create(structure.fields().stream()
                    .map(field -> value(field.type()))
                    .toArray());
        } else if (type instanceof ArrayType array) {
            int length = random.nextInt(array.element() instanceof ScalarType && random.nextInt(20) == 0 ? 600 : 3);
            return Array.of(
                    array.element(),
                    Stream.generate(() -> value(array.element())).limit(length).toList());
        } else if (type instanceof UnionType union) {
            int selector = random.nextInt(union.members().size() + 1) - 1;
            return selector < 0
                    ? union.defaultValue()
                    : new Union(
                            union, selector, value(union.members().get(selector).type()));
        }
        Type held = type(1);
        return random.nextInt(4) == 0 ? Any.EMPTY : new Any(held, value(held));
    }

    ChangeSet marks(StructureType type) {
        var bits = new BitSet();
        random.ints(random.nextInt(type.span()), 0, type.span()).forEach(bits::set);
        return ChangeSet.ofWords(bits.toLongArray());
    }

    private String text() {
        return List.of("", "x", "µA", "🧲").get(random.nextInt(4)).repeat(random.nextInt(20) == 0 ? 254 : 1);
    }
}
