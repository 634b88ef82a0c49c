package io.kicker.pvdata;

/** The cause of an alarm, as a record's STAT field and Channel Access give it. */
public enum Condition {
    NO_ALARM,
    READ,
    WRITE,
    HIHI,
    HIGH,
    LOLO,
    LOW,
    STATE,
    COS,
    COMM,
    TIMEOUT,
    HWLIMIT,
    CALC,
    SCAN,
    LINK,
    SOFT,
    BAD_SUB,
    UDF,
    DISABLE,
    SIMM,
    READ_ACCESS,
    WRITE_ACCESS;

    private static final Condition[] BY_CODE = values();

    /** The condition with a Channel Access number; any unknown number is {@code SOFT}. */
    public static Condition of(int code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : SOFT;
    }

    /** The number that Channel Access uses. */
    @SuppressWarnings("EnumOrdinal") // the protocol fixes the order
    public int code() {
        return ordinal();
    }

    /** The coarser number in pvData's {@code alarm.status}: 1 device, 2 driver, 3 record, 4 database. */
    public int status() {
        return switch (this) {
            case NO_ALARM -> 0;
            case READ, WRITE, HIHI, HIGH, LOLO, LOW, STATE, COS, HWLIMIT -> 1;
            case COMM, TIMEOUT, UDF -> 2;
            case CALC, SCAN, LINK, SOFT, BAD_SUB -> 3;
            case DISABLE, SIMM, READ_ACCESS, WRITE_ACCESS -> 4;
        };
    }
}
