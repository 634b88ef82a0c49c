package io.kicker.pvdata;

import java.nio.ByteBuffer;

/** The Java arrays behind {@link Array}. An unsigned type shares the array of the signed type of its width. */
final class Storage {
    private Storage() {}

    static Object allocate(Type element, int length) {
        if (!(element instanceof ScalarType scalar)) {
            return new Object[length];
        }
        return switch (scalar) {
            case BOOLEAN -> new boolean[length];
            case BYTE, UBYTE -> new byte[length];
            case SHORT, USHORT -> new short[length];
            case INT, UINT -> new int[length];
            case LONG, ULONG -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
            case STRING -> new String[length];
        };
    }

    static boolean suits(ScalarType type, Object array) {
        return switch (type) {
            case BOOLEAN -> array instanceof boolean[];
            case BYTE, UBYTE -> array instanceof byte[];
            case SHORT, USHORT -> array instanceof short[];
            case INT, UINT -> array instanceof int[];
            case LONG, ULONG -> array instanceof long[];
            case FLOAT -> array instanceof float[];
            case DOUBLE -> array instanceof double[];
            case STRING -> array instanceof String[];
        };
    }

    static ScalarType typeOf(Object array) {
        for (ScalarType type : ScalarType.values()) {
            if (suits(type, array)) {
                return type;
            }
        }
        throw new IllegalArgumentException(
                "pvData has no type for " + array.getClass().getSimpleName());
    }

    static void set(Object array, int index, Object value) {
        if (array instanceof Object[] objects) {
            objects[index] = value;
        } else if (array instanceof boolean[] flags) {
            flags[index] = (Boolean) value;
        } else if (array instanceof double[] doubles) {
            doubles[index] = (Double) value;
        } else if (array instanceof float[] floats) {
            floats[index] = (Float) value;
        } else if (array instanceof long[] longs) {
            longs[index] = ((Number) value).longValue();
        } else if (array instanceof int[] ints) {
            ints[index] = ((Number) value).intValue();
        } else if (array instanceof short[] shorts) {
            shorts[index] = ((Number) value).shortValue();
        } else {
            ((byte[]) array)[index] = ((Number) value).byteValue();
        }
    }

    /** Fills an array from a buffer's position, which stays where it is. */
    static void read(ByteBuffer from, Object array) {
        if (array instanceof double[] doubles) {
            from.asDoubleBuffer().get(doubles);
        } else if (array instanceof float[] floats) {
            from.asFloatBuffer().get(floats);
        } else if (array instanceof long[] longs) {
            from.asLongBuffer().get(longs);
        } else if (array instanceof int[] ints) {
            from.asIntBuffer().get(ints);
        } else if (array instanceof short[] shorts) {
            from.asShortBuffer().get(shorts);
        } else if (array instanceof byte[] bytes) {
            from.get(from.position(), bytes);
        } else {
            var flags = (boolean[]) array;
            for (int i = 0; i < flags.length; i++) {
                flags[i] = from.get(from.position() + i) != 0;
            }
        }
    }

    /** Writes an array at a buffer's position, which stays where it is. */
    static void write(Object array, ByteBuffer to) {
        if (array instanceof double[] doubles) {
            to.asDoubleBuffer().put(doubles);
        } else if (array instanceof float[] floats) {
            to.asFloatBuffer().put(floats);
        } else if (array instanceof long[] longs) {
            to.asLongBuffer().put(longs);
        } else if (array instanceof int[] ints) {
            to.asIntBuffer().put(ints);
        } else if (array instanceof short[] shorts) {
            to.asShortBuffer().put(shorts);
        } else if (array instanceof byte[] bytes) {
            to.put(to.position(), bytes);
        } else {
            var flags = (boolean[]) array;
            for (int i = 0; i < flags.length; i++) {
                to.put(to.position() + i, (byte) (flags[i] ? 1 : 0));
            }
        }
    }
}
