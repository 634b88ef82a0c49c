package io.kicker.pvdata;

/** How bad an alarm is, from least to worst. */
public enum Severity {
    NO_ALARM,
    MINOR,
    MAJOR,
    INVALID;

    private static final Severity[] BY_CODE = values();

    /** The severity with a number; any unknown number is {@code INVALID}. */
    public static Severity of(int code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : INVALID;
    }

    /** The number that both protocols use. */
    @SuppressWarnings("EnumOrdinal") // the protocols fix the order
    public int code() {
        return ordinal();
    }

    public boolean exceeds(Severity other) {
        return compareTo(other) > 0;
    }
}
