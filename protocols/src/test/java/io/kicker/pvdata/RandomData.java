package io.kicker.pvdata;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes types and values of every kind, with their edge cases, from a seed. */
final class RandomData {
    private static final List<String> NAMES = List.of("value", "a", "b c", "@id", "@@", "é", "@type", "@value");
    private static final List<String> STRINGS = List.of("", "NaN", "12", "a\"b\\", "\n\0", "°€😀");
    private static final long[] BITS = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, 0x80, 0x8000, 0x8000_0000L};
    private static final double[] REALS = {-0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.1};

    private final Random random;

    RandomData(long seed) {
        random = new Random(seed);
    }

    StructureType structureType(int depth) {
        return StructureType.of(random.nextBoolean() ? "" : "alarm_t", fields(depth));
    }

    Type type(int depth) {
        Type element = switch (random.nextInt(depth == 0 ? 3 : 7)) {
            case 3, 4 -> structureType(depth - 1);
            case 5 -> new UnionType(random.nextBoolean() ? "" : "choice", fields(depth - 1));
            case 6 -> AnyType.ANY;
            default -> pick(List.of(ScalarType.values()));
        };
        return random.nextInt(4) == 0 ? element.array() : element;
    }

    private List<Field> fields(int depth) {
        return NAMES.stream()
                .filter(name -> random.nextInt(3) == 0)
                .map(name -> new Field(name, type(depth)))
                .toList();
    }

    Structure structure(StructureType type) {
        return type.create(
                type.fields().stream().map(field -> value(field.type())).toArray());
    }

    Object value(Type type) {
        if (type instanceof StructureType structure) {
            return structure(structure);
        } else if (type instanceof ArrayType array) {
            var items = new ArrayList<Object>();
            for (int i = random.nextInt(4); i > 0; i--) {
                items.add(value(array.element()));
            }
            return Array.of(array.element(), items);
        } else if (type instanceof UnionType union) {
            int selector = random.nextInt(union.members().size() + 1) - 1;
            return new Union(
                    union,
                    selector,
                    selector < 0 ? null : value(union.members().get(selector).type()));
        } else if (type instanceof ScalarType scalar) {
            return scalar(scalar);
        }
        Type content = type(1);
        return content == AnyType.ANY ? Any.EMPTY : new Any(content, value(content));
    }

    private Object scalar(ScalarType type) {
        boolean edge = random.nextBoolean();
        double real = REALS[random.nextInt(REALS.length)];
        return switch (type) {
            case STRING -> pick(STRINGS);
            case DOUBLE -> (Object) (edge ? real : Double.longBitsToDouble(random.nextLong()));
            case FLOAT -> (Object) (edge ? (float) real : Float.intBitsToFloat(random.nextInt()));
            default -> type.box(edge ? BITS[random.nextInt(BITS.length)] : random.nextLong());
        };
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
