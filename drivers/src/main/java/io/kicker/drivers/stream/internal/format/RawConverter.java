package io.kicker.drivers.stream.internal.format;

import org.jspecify.annotations.Nullable;

/** {@code %r}: an integer as its bytes, in two's complement unless the flag {@code 0} makes it unsigned. */
record RawConverter(FormatSpec spec) implements Converter {
    @Override
    public ValueType type() {
        return spec.has('0') ? ValueType.ULONG : ValueType.LONG;
    }

    @Override
    public String expected() {
        return spec.widthOr(1) == 1 ? "a byte" : spec.width() + " bytes";
    }

    /** The precision says how many bytes of the value count, and the width how far they are extended. */
    @Override
    public String print(FormatValue value) {
        int significant = spec.precisionOr(1);
        return printBytes(extend(value.asLong(), significant), Math.max(significant, spec.width()));
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        String bytes = in.take(spec.widthOr(1));
        return bytes == null ? null : scanRequest(bytes);
    }

    @Override
    public String printReply(FormatValue value, boolean fill) {
        return printBytes(value.asLong(), spec.widthOr(1));
    }

    @Override
    public FormatValue scanRequest(String printed) {
        return new FormatValue.Whole(extend(bitsOf(printed), printed.length()));
    }

    String printBytes(long bits, int count) {
        var bytes = new StringBuilder(count);
        long extension = spec.has('0') ? 0 : bits >> (Long.SIZE - 1);
        for (int i = count - 1; i >= 0; i--) {
            bytes.append((char) ((i < Long.BYTES ? bits >> (8 * i) : extension) & 0xff));
        }
        return spec.inByteOrder(bytes);
    }

    long bitsOf(String bytes) {
        String ordered = spec.inByteOrder(bytes);
        long bits = 0;
        for (int i = 0; i < ordered.length(); i++) {
            bits = bits << 8 | ordered.charAt(i);
        }
        return bits;
    }

    private long extend(long bits, int count) {
        int unused = Long.SIZE - 8 * Math.min(count, Long.BYTES);
        return count == 0 ? 0 : spec.has('0') ? bits << unused >>> unused : bits << unused >> unused;
    }
}
