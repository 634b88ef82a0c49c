package io.kicker.pvdata;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable array, which any number of readers may share without copying it. */
public final class Array {
    private final Type elementType;
    private final Object elements;
    private final int length;

    private Array(Type elementType, Object elements) {
        this.elementType = elementType;
        this.elements = elements;
        length = java.lang.reflect.Array.getLength(elements);
    }

    public static Array empty(Type elementType) {
        return of(elementType, List.of());
    }

    public static Array ofDoubles(double... values) {
        return new Array(ScalarType.DOUBLE, values.clone());
    }

    /** An array of the items, each {@linkplain Type#convert converted} to the element type. */
    public static Array of(Type elementType, Collection<?> items) {
        Object elements = Storage.allocate(new ArrayType(elementType).element(), items.size());
        int index = 0;
        for (Object item : items) {
            Storage.set(elements, index++, elementType.convert(item));
        }
        return new Array(elementType, elements);
    }

    /**
     * Takes over a Java array without copying it; nobody may change it afterwards. An unsigned type takes the
     * primitive of its width, so {@code USHORT} takes a {@code short[]}.
     */
    public static Array wrap(ScalarType elementType, Object javaArray) {
        if (!Storage.suits(elementType, javaArray)) {
            throw new IllegalArgumentException(javaArray.getClass().getSimpleName() + " cannot hold " + elementType);
        }
        return new Array(elementType, javaArray);
    }

    /** Copies numbers or booleans out of a buffer, in the buffer's byte order, and moves past them. */
    public static Array read(ScalarType elementType, int length, ByteBuffer from) {
        long size = (long) length * fixedWidth(elementType);
        if (length < 0 || size > from.remaining()) {
            throw new IllegalArgumentException(length + " elements do not fit in " + from.remaining() + " bytes");
        }
        Object elements = Storage.allocate(elementType, length);
        Storage.read(from, elements);
        from.position(from.position() + (int) size);
        return new Array(elementType, elements);
    }

    public Type elementType() {
        return elementType;
    }

    public int length() {
        return length;
    }

    public Object get(int index) {
        if (elements instanceof Object[] objects) {
            return objects[index];
        } else if (elements instanceof double[] doubles) {
            return doubles[index];
        } else if (elements instanceof float[] floats) {
            return floats[index];
        }
        return ((ScalarType) elementType).box(getLong(index));
    }

    /** An element as a {@code long}. A fraction is dropped, and a {@code ULONG} gives its 64 bits. */
    public long getLong(int index) {
        if (elements instanceof long[] longs) {
            return longs[index];
        } else if (elements instanceof int[] ints) {
            return ((ScalarType) elementType).wrap(ints[index]);
        } else if (elements instanceof short[] shorts) {
            return ((ScalarType) elementType).wrap(shorts[index]);
        } else if (elements instanceof byte[] bytes) {
            return ((ScalarType) elementType).wrap(bytes[index]);
        } else if (elements instanceof boolean[] flags) {
            return flags[index] ? 1 : 0;
        } else if (elements instanceof Object[] objects) {
            return (Long) ScalarType.LONG.convert(objects[index]);
        }
        return (long) getDouble(index);
    }

    public double getDouble(int index) {
        if (elements instanceof double[] doubles) {
            return doubles[index];
        } else if (elements instanceof float[] floats) {
            return floats[index];
        } else if (elements instanceof Object[] || elementType == ScalarType.ULONG) {
            return (Double) ScalarType.DOUBLE.convert(get(index));
        }
        return (double) getLong(index);
    }

    public String getString(int index) {
        return (String) ScalarType.STRING.convert(get(index));
    }

    /** A copy of the elements. */
    public double[] toDoubles() {
        if (elements instanceof double[] doubles) {
            return doubles.clone();
        }
        var doubles = new double[length];
        Arrays.setAll(doubles, this::getDouble);
        return doubles;
    }

    /** The elements as text. */
    public List<String> toStrings() {
        var strings = new String[length];
        Arrays.setAll(strings, this::getString);
        return List.of(strings);
    }

    /** A read-only view of the elements. */
    public List<Object> toList() {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return Array.this.get(index);
            }

            @Override
            public int size() {
                return length;
            }
        };
    }

    /** The elements from {@code from} up to but not including {@code to}. */
    public Array slice(int from, int to) {
        Objects.checkFromToIndex(from, to, length);
        if (to - from == length) {
            return this;
        }
        Object part = Storage.allocate(elementType, to - from);
        System.arraycopy(elements, from, part, 0, to - from);
        return new Array(elementType, part);
    }

    /** Copies numbers or booleans into a buffer, in the buffer's byte order, and moves past them. */
    public void writeTo(ByteBuffer to) {
        int size = Math.multiplyExact(length, fixedWidth(elementType));
        Storage.write(elements, to);
        to.position(to.position() + size);
    }

    /** A copy of the numbers or booleans, as a read-only direct buffer. */
    public ByteBuffer asBytes(ByteOrder order) {
        ByteBuffer bytes = ByteBuffer.allocateDirect(Math.multiplyExact(length, fixedWidth(elementType)));
        Storage.write(elements, bytes.order(order));
        return bytes.asReadOnlyBuffer().order(order);
    }

    private static int fixedWidth(Type type) {
        if (type instanceof ScalarType scalar && scalar != ScalarType.STRING) {
            return scalar.width();
        }
        throw new IllegalArgumentException("elements of " + Text.name(type) + " have no fixed size");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Array that
                        && elementType.equals(that.elementType)
                        && Objects.deepEquals(elements, that.elements));
    }

    @Override
    public int hashCode() {
        return 31 * elementType.hashCode() + Arrays.deepHashCode(new Object[] {elements});
    }

    @Override
    public String toString() {
        return toList().toString();
    }
}
