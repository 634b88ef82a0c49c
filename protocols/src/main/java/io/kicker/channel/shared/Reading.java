package io.kicker.channel.shared;

import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.pvdata.Union;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An immutable value as its protocol delivered it. Other views of it are worked out only when asked for. */
public sealed interface Reading {
    /** The scalar, the array or the enum's index; or else the whole structure. */
    Object value();

    boolean isEnum();

    Alarm alarm();

    Instant time();

    Metadata metadata();

    Structure structure();

    ChangeSet changes();

    boolean overrun();

    /** This reading, standing also for an older one that is dropped. */
    Reading replacing(Reading older);

    /** Roughly the memory that it holds in arrays. */
    long bytes();

    private static long bytesOf(@Nullable Object value) {
        if (value instanceof Array array) {
            int width = array.elementType() instanceof ScalarType scalar ? scalar.width() : 0;
            return (long) array.length() * (width == 0 ? 64 : width);
        } else if (value instanceof Structure structure) {
            long sum = 0;
            for (int i = 0; i < structure.type().size(); i++) {
                sum += bytesOf(structure.get(i));
            }
            return sum;
        } else if (value instanceof Union union) {
            return bytesOf(union.value());
        }
        return value instanceof Any any ? bytesOf(any.value()) : 0;
    }

    /**
     * What Channel Access delivers.
     *
     * @param type the normative type that pvAccess would serve it as
     */
    record Plain(StructureType type, Object value, Alarm alarm, long nanos, Metadata metadata, boolean overrun)
            implements Reading {
        @Override
        public boolean isEnum() {
            return type.field(0).type() instanceof StructureType;
        }

        @Override
        public Instant time() {
            return Instant.ofEpochSecond(0, nanos);
        }

        @Override
        public Structure structure() {
            Structure stamped = type.defaultValue()
                    .with("alarm", alarm.toStructure())
                    .with("timeStamp", TimeStamps.toStructure(time()));
            if (isEnum()) {
                return stamped.with("value", NormativeTypes.ENUM_VALUE.create(value, metadata.choices()));
            }
            return type.indexOf("control") < 0
                    ? stamped.with("value", value)
                    : withMetadata(stamped.with("value", value));
        }

        private Structure withMetadata(Structure bare) {
            Structure result = bare.with("display.units", metadata.units())
                    .with("display.form.choices", Metadata.FORMS)
                    .with("display.precision", Math.max(0, metadata.precision()));
            result = withRange(result, "display.limitLow", "display.limitHigh", metadata.display());
            result = withRange(result, "control.limitLow", "control.limitHigh", metadata.control());
            result = withRange(result, "valueAlarm.lowWarningLimit", "valueAlarm.highWarningLimit", metadata.warning());
            return withRange(result, "valueAlarm.lowAlarmLimit", "valueAlarm.highAlarmLimit", metadata.alarm());
        }

        private static Structure withRange(Structure value, String low, String high, Metadata.Range range) {
            boolean fits = (value.type().find(low) instanceof ScalarType type && type.isFloating())
                    || !Double.isNaN(range.low() + range.high());
            return fits ? value.with(low, range.low()).with(high, range.high()) : value;
        }

        @Override
        public ChangeSet changes() {
            return ChangeSet.ALL;
        }

        @Override
        public Reading replacing(Reading older) {
            return new Plain(type, value, alarm, nanos, metadata, true);
        }

        @Override
        public long bytes() {
            return bytesOf(value);
        }

        /** The same value under other metadata. */
        public Plain with(Metadata other) {
            return new Plain(type, value, alarm, nanos, other, false);
        }
    }

    /** What pvAccess delivers. */
    record Structured(Structure structure, ChangeSet changes, boolean overrun) implements Reading {
        @Override
        public Object value() {
            return PlainValue.of(structure);
        }

        @Override
        public boolean isEnum() {
            return PlainValue.isEnumIn(structure.type());
        }

        @Override
        public Alarm alarm() {
            return field("alarm") instanceof Structure alarm ? Alarm.from(alarm) : Alarm.NONE;
        }

        @Override
        public Instant time() {
            return field("timeStamp") instanceof Structure stamp ? TimeStamps.from(stamp) : Instant.EPOCH;
        }

        @Override
        public Metadata metadata() {
            return Metadata.from(structure);
        }

        @Override
        public Reading replacing(Reading older) {
            return new Structured(structure, changes.or(older.changes()), true);
        }

        @Override
        public long bytes() {
            return bytesOf(structure);
        }

        private @Nullable Object field(String name) {
            int index = structure.type().indexOf(name);
            return index < 0 ? null : structure.get(index);
        }
    }
}
