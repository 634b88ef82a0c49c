package io.kicker.drivers.stream.internal.format;

import org.jspecify.annotations.Nullable;

/** {@code %R}: a number as the four or eight bytes of IEEE 754. */
final class RawDoubleConverter implements Converter {
    private final RawConverter raw;
    private final int size;

    RawDoubleConverter(FormatSpec spec) {
        raw = new RawConverter(spec);
        size = spec.widthOr(Float.BYTES);
        if (size != Float.BYTES && size != Double.BYTES) {
            throw new FormatException("the width of %R must be 4 or 8");
        }
    }

    @Override
    public ValueType type() {
        return ValueType.DOUBLE;
    }

    @Override
    public String expected() {
        return size + " bytes";
    }

    @Override
    public String print(FormatValue value) {
        double number = value.asDouble();
        long bits = size == Float.BYTES ? Float.floatToRawIntBits((float) number) : Double.doubleToRawLongBits(number);
        return raw.printBytes(bits, size);
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        String bytes = in.take(size);
        if (bytes == null) {
            return null;
        }
        long bits = raw.bitsOf(bytes);
        return new FormatValue.Real(
                size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
    }
}
