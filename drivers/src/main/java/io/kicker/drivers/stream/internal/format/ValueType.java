package io.kicker.drivers.stream.internal.format;

/** The data type of a format, by which a record chooses the field that it uses. */
public enum ValueType {
    DOUBLE,
    LONG,
    ULONG,
    ENUM,
    STRING;

    /** What a format with the {@code ?} flag gives when it does not match. */
    FormatValue zero() {
        return switch (this) {
            case DOUBLE -> new FormatValue.Real(0);
            case STRING -> Bytes.EMPTY;
            case LONG, ULONG, ENUM -> new FormatValue.Whole(0);
        };
    }
}
