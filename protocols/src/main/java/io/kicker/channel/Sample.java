package io.kicker.channel;

import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import org.jspecify.annotations.Nullable;

/**
 * A reusable holder that carries one value, with its alarm and time, across the {@link Channel} seam. It is mutable
 * so that a scalar can be served without allocating, and it belongs to one thread at a time.
 *
 * <p>It holds a number, a string, an array or a structure, whichever was set last. The getters do not convert
 * between those four.
 */
public final class Sample {
    private ScalarType type = ScalarType.DOUBLE;
    private long bits;
    private @Nullable Object content;
    private ChangeSet changes = ChangeSet.ALL;
    private Alarm alarm = Alarm.NONE;
    private long time;
    private int userTag;
    private int events = Events.ALL;

    public Sample setDouble(double value) {
        return set(ScalarType.DOUBLE, Double.doubleToRawLongBits(value), null);
    }

    public Sample setFloat(float value) {
        return set(ScalarType.FLOAT, Double.doubleToRawLongBits(value), null);
    }

    /** Holds an integer or boolean type's value, which must be in its range. A {@code ULONG} is given by its bits. */
    public Sample setInteger(ScalarType integerType, long value) {
        return set(integerType, value, null);
    }

    public Sample setString(String value) {
        return set(ScalarType.STRING, 0, value);
    }

    /** Holds an array of scalars. */
    public Sample setArray(Array value) {
        return set((ScalarType) value.elementType(), 0, value);
    }

    /** Holds a structure, of which the given fields are new. It carries its own alarm and time. */
    public Sample setStructure(Structure value, ChangeSet changed) {
        changes = changed;
        return set(type, 0, value);
    }

    /** Holds a scalar, an array of scalars or a structure, given as any Java value that {@link Any#of} takes. */
    public Sample setValue(Object value) {
        Any typed = Any.of(value);
        Object plain = typed.value();
        if (plain instanceof Structure structure) {
            return setStructure(structure, ChangeSet.ALL);
        } else if (plain instanceof Array array && array.elementType() instanceof ScalarType) {
            return setArray(array);
        } else if (plain instanceof String text) {
            return setString(text);
        } else if (plain instanceof Boolean flag) {
            return setInteger(ScalarType.BOOLEAN, flag ? 1 : 0);
        } else if (plain instanceof Number number && typed.type() instanceof ScalarType scalar) {
            long raw = scalar.isFloating() ? Double.doubleToRawLongBits(number.doubleValue()) : number.longValue();
            return set(scalar, raw, null);
        }
        throw new IllegalArgumentException("expected a scalar, an array of scalars or a structure");
    }

    private Sample set(ScalarType newType, long newBits, @Nullable Object newContent) {
        // In a long-lived holder, storing even the same reference again costs a memory fence under G1.
        if (type != newType) {
            type = newType;
        }
        bits = newBits;
        content = newContent;
        return this;
    }

    /** The type of the scalar, or of the array's elements. */
    public ScalarType type() {
        return type;
    }

    public boolean isArray() {
        return content instanceof Array;
    }

    public boolean isStructure() {
        return content instanceof Structure;
    }

    /** The number, of whichever type. */
    public double getDouble() {
        if (type.isFloating()) {
            return Double.longBitsToDouble(bits);
        }
        return bits < 0 && type == ScalarType.ULONG ? 2.0 * (double) ((bits >>> 1) | (bits & 1)) : (double) bits;
    }

    /** The number, of whichever type. A fraction is dropped, and a {@code ULONG} gives its 64 bits. */
    public long getLong() {
        return type.isFloating() ? (long) Double.longBitsToDouble(bits) : bits;
    }

    public String getString() {
        return content(String.class);
    }

    public Array getArray() {
        return content(Array.class);
    }

    public Structure getStructure() {
        return content(Structure.class);
    }

    /** Whatever is held, as a pvData value. */
    public Object value() {
        if (content != null) {
            return content;
        }
        return type.isFloating() ? type.convert(getDouble()) : type.box(bits);
    }

    private <T> T content(Class<T> kind) {
        if (!kind.isInstance(content)) {
            throw new IllegalStateException("the sample holds no " + kind.getSimpleName());
        }
        return kind.cast(content);
    }

    /** The structure's fields that are new. */
    public ChangeSet changes() {
        return changes;
    }

    public Alarm alarm() {
        return alarm;
    }

    @SuppressWarnings("ReferenceEquality") // only to save the store; see set
    public Sample setAlarm(Alarm value) {
        if (alarm != value) {
            alarm = value;
        }
        return this;
    }

    /** Nanoseconds since 1970. */
    public long epochNanos() {
        return time;
    }

    public int userTag() {
        return userTag;
    }

    public Sample setTime(long nanosSince1970, int tag) {
        time = nanosSince1970;
        userTag = tag;
        return this;
    }

    /** Takes the alarm and the time stamp from a normative type. What that lacks becomes no alarm, and time 0. */
    public Sample setAlarmAndTime(Structure from) {
        setAlarm(part(from, "alarm") instanceof Structure fields ? Alarm.from(fields) : Alarm.NONE);
        if (!(part(from, "timeStamp") instanceof Structure stamp)) {
            return setTime(0, 0);
        }
        int tag = part(stamp, "userTag") instanceof Number number ? number.intValue() : 0;
        return setTime(TimeStamps.toNanos(TimeStamps.from(stamp)), tag);
    }

    private static @Nullable Object part(Structure whole, String name) {
        int position = whole.type().indexOf(name);
        return position < 0 ? null : whole.get(position);
    }

    /** In an update, the {@link Events} that caused it. */
    public int events() {
        return events;
    }

    public Sample setEvents(int value) {
        events = value;
        return this;
    }

    public Sample copyFrom(Sample other) {
        changes = other.changes;
        alarm = other.alarm;
        events = other.events;
        return set(other.type, other.bits, other.content).setTime(other.time, other.userTag);
    }

    /** Lets go of an array or structure, so that an idle holder does not keep it alive. */
    public void clear() {
        set(ScalarType.DOUBLE, 0, null);
    }
}
