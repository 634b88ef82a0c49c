package io.kicker.ca.shared;

import io.kicker.ca.shared.DbrType.Family;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.TimeStamps;
import io.netty.buffer.ByteBuf;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads the payload of a message in a {@link DbrType}. Check that it {@link #fits} first. */
public final class DbrDecoder {
    private static final int ALARM_SIZE = 4;

    private DbrDecoder() {}

    /** Whether the payload holds the elements that the header counts. libca ends a lone string after its NUL. */
    public static boolean fits(CaHeader header, DbrType type) {
        boolean loneString = type.value() == DbfType.STRING && header.count() == 1;
        return header.payloadSize() >= (loneString ? type.valueOffset() + 1 : type.size(header.count()));
    }

    /** Reads the first element, of which there must be one. A number allocates nothing. */
    public static Sample readScalar(ByteBuf in, CaHeader header, DbrType type, Sample into) {
        int index = header.payloadIndex() + type.valueOffset();
        return switch (type.value()) {
            case DOUBLE -> into.setDouble(in.getDouble(index));
            case FLOAT -> into.setFloat(in.getFloat(index));
            case STRING -> into.setString(string(in, header, index));
            default -> into.setInteger(type.value().scalar(), integer(in, index, type.value()));
        };
    }

    public static Array readArray(ByteBuf in, CaHeader header, DbrType type) {
        int index = header.payloadIndex() + type.valueOffset();
        DbfType value = type.value();
        if (value != DbfType.STRING) {
            var bytes = in.nioBuffer(index, header.count() * value.width()).order(ByteOrder.BIG_ENDIAN);
            return Array.read(value.scalar(), header.count(), bytes);
        }
        var strings = new String[header.count()];
        for (int i = 0; i < strings.length; i++) {
            strings[i] = string(in, header, index + i * value.width());
        }
        return Array.wrap(ScalarType.STRING, strings);
    }

    /** Reads the alarm and the time, as far as the type has them. */
    public static Sample readAlarmAndTime(ByteBuf in, CaHeader header, DbrType type, Sample into) {
        int index = header.payloadIndex();
        if (type.hasAlarm()) {
            into.setAlarm(Alarm.of(Severity.of(in.getShort(index + 2)), Condition.of(in.getShort(index))));
        }
        if (type.family() == Family.TIME) {
            long seconds = TimeStamps.EPICS_EPOCH.getEpochSecond() + in.getUnsignedInt(index + ALARM_SIZE);
            into.setTime(seconds * 1_000_000_000L + in.getUnsignedInt(index + ALARM_SIZE + 4), 0);
        }
        return into;
    }

    /** Reads the units, limits or choices, as far as the type has them. */
    public static Metadata readMetadata(ByteBuf in, CaHeader header, DbrType type) {
        if (!type.hasMetadata()) {
            return Metadata.NONE;
        }
        int index = header.payloadIndex() + ALARM_SIZE;
        DbfType value = type.value();
        if (value == DbfType.ENUM) {
            return Metadata.builder().choices(choices(in, index)).build();
        }
        boolean floating = value.scalar().isFloating();
        int units = floating ? index + 4 : index;
        var limits = new double[8];
        for (int i = 0; i < (type.family() == Family.CTRL ? 8 : 6); i++) {
            limits[i] = number(in, units + DbrType.UNITS_SIZE + i * value.width(), value);
        }
        return Metadata.builder()
                .units(CaStrings.read(in, units, DbrType.UNITS_SIZE))
                .precision(floating ? in.getShort(index) : Metadata.NO_PRECISION)
                .display(new Range(limits[1], limits[0]))
                .control(new Range(limits[7], limits[6]))
                .warning(new Range(limits[4], limits[3]))
                .alarm(new Range(limits[5], limits[2]))
                .build();
    }

    private static List<String> choices(ByteBuf in, int index) {
        var choices = new ArrayList<String>();
        for (int i = 0; i < Math.min(in.getShort(index), DbrType.MOST_CHOICES); i++) {
            choices.add(CaStrings.read(in, index + 2 + i * DbrType.CHOICE_SIZE, DbrType.CHOICE_SIZE));
        }
        return choices;
    }

    private static String string(ByteBuf in, CaHeader header, int index) {
        int left = header.payloadIndex() + header.payloadSize() - index;
        return CaStrings.read(in, index, Math.min(left, DbfType.STRING.width()));
    }

    private static double number(ByteBuf in, int index, DbfType type) {
        return switch (type) {
            case DOUBLE -> in.getDouble(index);
            case FLOAT -> in.getFloat(index);
            default -> integer(in, index, type);
        };
    }

    private static int integer(ByteBuf in, int index, DbfType type) {
        return switch (type) {
            case CHAR -> in.getUnsignedByte(index);
            case ENUM -> in.getUnsignedShort(index);
            case SHORT -> in.getShort(index);
            default -> in.getInt(index);
        };
    }
}
