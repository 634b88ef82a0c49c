package io.kicker.pvdata;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value of an {@code any} field: a value with its type. Both are null if the field is empty. */
public record Any(@Nullable Type type, @Nullable Object value) {
    public static final Any EMPTY = new Any(null, null);

    public Any {
        if (type == null && value != null) {
            throw new IllegalArgumentException("a value needs a type");
        }
        value = type == null ? null : type.convert(value);
    }

    /** A Java value under the pvData type that suits it: a map as a structure, a list as an array, and so on. */
    public static Any of(@Nullable Object value) {
        if (value == null) {
            return EMPTY;
        }
        if (value instanceof Any any) {
            return any;
        }
        Object plain = value.getClass().isArray() ? copyOfJavaArray(value) : value;
        if (value instanceof Collection<?> items) {
            plain = arrayOf(items);
        } else if (value instanceof Map<?, ?> fields) {
            plain = Structure.of(fields);
        }
        return new Any(typeOf(plain), plain);
    }

    private static Type typeOf(Object value) {
        if (value instanceof Structure structure) {
            return structure.type();
        } else if (value instanceof Array array) {
            return array.elementType().array();
        } else if (value instanceof Union union) {
            return union.type();
        } else if (value instanceof CharSequence) {
            return ScalarType.STRING;
        } else if (value instanceof Boolean) {
            return ScalarType.BOOLEAN;
        } else if (value instanceof Number number) {
            return typeOfNumber(number);
        }
        throw new IllegalArgumentException(
                "pvData has no type for " + value.getClass().getName());
    }

    private static ScalarType typeOfNumber(Number number) {
        if (number instanceof Byte) {
            return ScalarType.BYTE;
        } else if (number instanceof Short) {
            return ScalarType.SHORT;
        } else if (number instanceof Integer) {
            return ScalarType.INT;
        } else if (number instanceof Long) {
            return ScalarType.LONG;
        } else if (number instanceof BigInteger big) {
            return big.signum() < 0 ? ScalarType.LONG : ScalarType.ULONG;
        }
        return number instanceof Float ? ScalarType.FLOAT : ScalarType.DOUBLE;
    }

    /** Each item is typed once: typing it again for its conversion would double the work at every level. */
    private static Array arrayOf(Collection<?> items) {
        List<Any> typed = items.stream().map(Any::of).toList();
        Type common = typed.stream()
                .map(item -> item.type() == null || item.type() instanceof ArrayType ? AnyType.ANY : item.type())
                .reduce(Any::wider)
                .orElse(ScalarType.DOUBLE);
        boolean mixesSigns = common == ScalarType.ULONG
                && typed.stream().anyMatch(item -> item.value() instanceof Number n && n.doubleValue() < 0);
        if (common == AnyType.ANY || mixesSigns || items.stream().anyMatch(Any.class::isInstance)) {
            return Array.of(AnyType.ANY, typed);
        }
        return Array.of(common, typed.stream().map(Any::value).toList());
    }

    private static Type wider(Type one, Type other) {
        if (one.equals(other)) {
            return one;
        }
        if (one instanceof ScalarType a && other instanceof ScalarType b && isNumber(a) && isNumber(b)) {
            if (a.isFloating() || b.isFloating()) {
                return ScalarType.DOUBLE;
            }
            return a == ScalarType.ULONG || b == ScalarType.ULONG ? ScalarType.ULONG : ScalarType.LONG;
        }
        return AnyType.ANY;
    }

    private static boolean isNumber(ScalarType type) {
        return type.isInteger() || type.isFloating();
    }

    private static Array copyOfJavaArray(Object array) {
        if (array instanceof Object[] items) {
            var list = Arrays.asList(items);
            return items instanceof String[] ? Array.of(ScalarType.STRING, list) : arrayOf(list);
        }
        ScalarType type = Storage.typeOf(array);
        int length = java.lang.reflect.Array.getLength(array);
        Object copy = Storage.allocate(type, length);
        System.arraycopy(array, 0, copy, 0, length);
        return Array.wrap(type, copy);
    }
}
