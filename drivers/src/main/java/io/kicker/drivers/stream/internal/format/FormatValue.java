package io.kicker.drivers.stream.internal.format;

/** What a format prints or scans, or one element of it. Each kind converts to the others. */
public sealed interface FormatValue permits FormatValue.Whole, FormatValue.Real, Bytes {
    long asLong();

    double asDouble();

    Bytes asBytes();

    /** An integer. The format's {@link ValueType} says whether its 64 bits have a sign. */
    record Whole(long asLong) implements FormatValue {
        @Override
        public double asDouble() {
            return (double) asLong;
        }

        @Override
        public Bytes asBytes() {
            return new Bytes(Long.toString(asLong));
        }
    }

    /** A floating-point number. */
    record Real(double asDouble) implements FormatValue {
        @Override
        public long asLong() {
            return (long) asDouble;
        }

        @Override
        public Bytes asBytes() {
            return new Bytes(Double.toString(asDouble));
        }
    }
}
