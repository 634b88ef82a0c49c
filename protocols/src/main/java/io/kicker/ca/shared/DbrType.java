package io.kicker.ca.shared;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a value on the wire: what precedes the elements, and their type.
 *
 * @param valueOffset where the elements start in the payload, alignment included
 */
public record DbrType(int code, Family family, DbfType value, int valueOffset) {
    public static final DbrType PUT_ACKT = new DbrType(35, Family.ACKNOWLEDGE, DbfType.ENUM, 0);
    public static final DbrType PUT_ACKS = new DbrType(36, Family.ACKNOWLEDGE, DbfType.ENUM, 0);
    public static final DbrType STSACK_STRING = new DbrType(37, Family.STSACK, DbfType.STRING, 8);
    public static final DbrType CLASS_NAME = new DbrType(38, Family.CLASS, DbfType.STRING, 0);

    static final int UNITS_SIZE = 8;
    static final int MOST_CHOICES = 16;
    static final int CHOICE_SIZE = 26;

    private static final DbrType[] BY_CODE = table();

    /** What comes with the elements. */
    public enum Family {
        PLAIN,
        /** The alarm. */
        STS,
        /** The alarm and the time. */
        TIME,
        /** The alarm, and either the choices or the units, precision, display and alarm limits. */
        GR,
        /** All of GR, and the control limits. */
        CTRL,
        /** Nothing; the one element acknowledges an alarm. It can only be written. */
        ACKNOWLEDGE,
        /** The alarm and its state of acknowledgement. */
        STSACK,
        /** Nothing; the one element is the record's type. */
        CLASS
    }

    private static DbrType[] table() {
        List<DbrType> types = new ArrayList<>();
        addFamily(types, Family.PLAIN, 0, 0, 0, 0, 0, 0, 0);
        addFamily(types, Family.STS, 4, 4, 4, 4, 5, 4, 8);
        addFamily(types, Family.TIME, 12, 14, 12, 14, 15, 12, 16);
        addFamily(types, Family.GR, 4, 24, 40, 422, 19, 36, 64);
        addFamily(types, Family.CTRL, 4, 28, 48, 422, 21, 44, 80);
        types.addAll(List.of(PUT_ACKT, PUT_ACKS, STSACK_STRING, CLASS_NAME));
        return types.toArray(DbrType[]::new);
    }

    private static void addFamily(List<DbrType> types, Family family, int... valueOffsets) {
        for (DbfType value : DbfType.values()) {
            types.add(new DbrType(types.size(), family, value, valueOffsets[value.code()]));
        }
    }

    /** The type with a number; null if there is none. */
    public static @Nullable DbrType of(int code) {
        return code >= 0 && code < BY_CODE.length ? BY_CODE[code] : null;
    }

    public static DbrType of(Family family, DbfType value) {
        for (DbrType type : BY_CODE) {
            if (type.family == family && type.value == value) {
                return type;
            }
        }
        throw new IllegalArgumentException("there is no DBR_" + family + "_" + value);
    }

    /** The bytes that so many elements take, with what precedes them and without padding. */
    public long size(int count) {
        return valueOffset + (long) count * value.width();
    }

    public boolean hasAlarm() {
        return valueOffset > 0;
    }

    /** Whether units, limits or choices come with the value. */
    public boolean hasMetadata() {
        return (family == Family.GR || family == Family.CTRL) && value != DbfType.STRING;
    }
}
