package io.kicker.ca.shared;

import io.kicker.ca.shared.DbrType.Family;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.TimeStamps;
import io.netty.buffer.ByteBuf;
import java.nio.ByteOrder;
import java.util.List;

/** Writes values in a {@link DbrType}. What does not convert is a {@link io.kicker.channel.ChannelException}. */
public final class DbrEncoder {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;
    private static final long EPOCH_NANOS = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);

    private DbrEncoder() {}

    /** A WRITE or WRITE_NOTIFY of the whole of a scalar or array. Nothing is written if it does not convert. */
    public static void writePut(ByteBuf out, int command, DbfType type, int serverId, int requestId, Sample value) {
        Array elements = Conversions.toArray(value, type.scalar(), Integer.MAX_VALUE, Metadata.NO_PRECISION);
        int size = Math.multiplyExact(elements.length(), type.width());
        // rsrv takes the first element of even an empty array, so there is always room for one.
        int padded = CaHeader.padded(Math.max(size, type.width()));
        CaHeader.write(out, command, padded, type.code(), elements.length(), serverId, requestId);
        writeElements(out, elements);
        out.writeZero(padded - size);
    }

    /** Writes all that precedes the elements. An STSACK's two words of acknowledgement are left as zero. */
    public static void writePrefix(ByteBuf out, DbrType type, Sample sample, Metadata metadata) {
        if (!type.hasAlarm()) {
            return;
        }
        int end = out.writerIndex() + type.valueOffset();
        out.writeInt(sample.alarm().condition().code() << 16
                | sample.alarm().severity().code());
        if (type.family() == Family.TIME) {
            long sinceEpoch = Math.max(sample.epochNanos(), EPOCH_NANOS) - EPOCH_NANOS;
            out.writeLong((sinceEpoch / NANOS_PER_SECOND) << 32 | sinceEpoch % NANOS_PER_SECOND);
        } else if (type.hasMetadata() && type.value() == DbfType.ENUM) {
            writeChoices(out, metadata.choices());
        } else if (type.hasMetadata()) {
            writeLimits(out, type, metadata);
        }
        out.writeZero(end - out.writerIndex());
    }

    /** Writes a scalar as one element. */
    public static void writeScalar(ByteBuf out, DbfType type, Sample sample, int precision) {
        switch (type) {
            case DOUBLE -> out.writeDouble(Conversions.toDouble(sample));
            case FLOAT -> out.writeFloat(Conversions.toFloat(sample));
            case STRING -> CaStrings.write(out, Conversions.toText(sample, precision), type.width());
            default -> writeInteger(out, type, Conversions.toInteger(sample, type.scalar()));
        }
    }

    /** Writes an array whose elements already have the {@linkplain DbfType#scalar type} to be sent. */
    public static void writeElements(ByteBuf out, Array elements) {
        var element = (ScalarType) elements.elementType();
        if (element == ScalarType.STRING) {
            for (int i = 0; i < elements.length(); i++) {
                CaStrings.write(out, elements.getString(i), DbfType.STRING.width());
            }
            return;
        }
        int size = Math.multiplyExact(elements.length(), element.width());
        int index = out.ensureWritable(size).writerIndex();
        elements.writeTo(out.internalNioBuffer(index, size).order(ByteOrder.BIG_ENDIAN));
        out.writerIndex(index + size);
    }

    private static void writeChoices(ByteBuf out, List<String> choices) {
        int count = Math.min(choices.size(), DbrType.MOST_CHOICES);
        out.writeShort(count);
        for (int i = 0; i < count; i++) {
            CaStrings.write(out, choices.get(i), DbrType.CHOICE_SIZE);
        }
    }

    private static void writeLimits(ByteBuf out, DbrType type, Metadata metadata) {
        DbfType value = type.value();
        if (value.scalar().isFloating()) {
            out.writeShort(metadata.precision() == Metadata.NO_PRECISION ? 0 : metadata.precision());
            out.writeShort(0);
        }
        CaStrings.write(out, metadata.units(), DbrType.UNITS_SIZE);
        writeLimit(out, value, metadata.display().high());
        writeLimit(out, value, metadata.display().low());
        writeLimit(out, value, metadata.alarm().high());
        writeLimit(out, value, metadata.warning().high());
        writeLimit(out, value, metadata.warning().low());
        writeLimit(out, value, metadata.alarm().low());
        if (type.family() == Family.CTRL) {
            writeLimit(out, value, metadata.control().high());
            writeLimit(out, value, metadata.control().low());
        }
    }

    private static void writeLimit(ByteBuf out, DbfType type, double limit) {
        switch (type) {
            case DOUBLE -> out.writeDouble(limit);
            case FLOAT -> out.writeFloat(Conversions.toFloat(limit));
            default ->
                writeInteger(out, type, Double.isFinite(limit) ? Conversions.toInteger(limit, type.scalar()) : 0);
        }
    }

    private static void writeInteger(ByteBuf out, DbfType type, long value) {
        switch (type) {
            case CHAR -> out.writeByte((int) value);
            case LONG -> out.writeInt((int) value);
            default -> out.writeShort((int) value);
        }
    }
}
