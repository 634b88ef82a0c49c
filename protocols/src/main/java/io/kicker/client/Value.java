package io.kicker.client;

import io.kicker.channel.shared.Reading;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * An immutable value of a PV with its alarm and time, the same for both protocols. The {@code as} methods convert,
 * and throw an {@link IllegalArgumentException} that names the PV if they cannot.
 */
public final class Value {
    private final String name;
    private final Reading reading;

    Value(String name, Reading reading) {
        this.name = name;
        this.reading = reading;
    }

    /** The PV's name, as it was given. */
    public String name() {
        return name;
    }

    /**
     * The value itself: a {@link ScalarType scalar}, an enum's index, an {@link Array} or a {@link Structure}. Of a
     * structure with no {@code value} field, it is the whole.
     */
    public Object content() {
        return reading.value();
    }

    public double asDouble() {
        return content() instanceof Double number ? number : (Double) as(ScalarType.DOUBLE);
    }

    /** A fraction is dropped. */
    public long asLong() {
        return (Long) as(ScalarType.LONG);
    }

    /** A fraction is dropped. */
    public int asInt() {
        return (Integer) as(ScalarType.INT);
    }

    public boolean asBoolean() {
        return (Boolean) as(ScalarType.BOOLEAN);
    }

    /** A scalar as text, an enum's label (or its index if it has none), or the long string in an array of bytes. */
    public String asString() {
        if (isEnum()) {
            List<String> choices = metadata().choices();
            int index = asInt();
            if (index >= 0 && index < choices.size() && !choices.get(index).isEmpty()) {
                return choices.get(index);
            }
        } else if (content() instanceof Array array
                && (array.elementType() == ScalarType.BYTE || array.elementType() == ScalarType.UBYTE)) {
            var bytes = new byte[array.length()];
            int length = 0;
            for (; length < bytes.length && array.getLong(length) != 0; length++) {
                bytes[length] = (byte) array.getLong(length);
            }
            return new String(bytes, 0, length, StandardCharsets.UTF_8);
        }
        return (String) as(ScalarType.STRING);
    }

    /** The array, not copied. A scalar is an array of one. */
    public Array asArray() {
        if (content() instanceof Array array) {
            return array;
        }
        if (content() instanceof Structure) {
            throw new IllegalArgumentException(name + " is a structure, not an array");
        }
        return (Array) Objects.requireNonNull(Any.of(List.of(content())).value());
    }

    /** A copy of the elements. */
    public double[] asDoubles() {
        Array array = asArray();
        try {
            return array.toDoubles();
        } catch (IllegalArgumentException e) {
            throw named(e);
        }
    }

    private Object as(ScalarType type) {
        Object content = content();
        try {
            return type.convert(content instanceof Array array && array.length() == 1 ? array.get(0) : content);
        } catch (IllegalArgumentException e) {
            throw named(e);
        }
    }

    private IllegalArgumentException named(IllegalArgumentException cause) {
        return new IllegalArgumentException(name + ": " + cause.getMessage(), cause);
    }

    /** Whether the content is an index into the {@linkplain Metadata#choices choices}. */
    public boolean isEnum() {
        return reading.isEnum();
    }

    /** {@link Alarm#NONE} if the PV has none. */
    public Alarm alarm() {
        return reading.alarm();
    }

    public Severity severity() {
        return alarm().severity();
    }

    /** The server's time stamp; {@link Instant#EPOCH} if the PV has none. */
    public Instant time() {
        return reading.time();
    }

    /** Units, limits and labels. Over Channel Access all but labels need {@link Options#withMetadata}. */
    public Metadata metadata() {
        return reading.metadata();
    }

    /** Everything, as pvData. A value from Channel Access is given as NTScalar, NTScalarArray or NTEnum. */
    public Structure structure() {
        return reading.structure();
    }

    /** The fields of the {@link #structure} that are new since the monitor's last update. */
    public ChangeSet changes() {
        return reading.changes();
    }

    /** Whether updates before this one are known to have been dropped. Servers may drop some without saying so. */
    public boolean isOverrun() {
        return reading.overrun();
    }

    @Override
    public String toString() {
        Alarm alarm = alarm();
        return name + " " + (isEnum() ? asString() : content())
                + (alarm.severity() == Severity.NO_ALARM ? "" : " " + alarm.severity() + " " + alarm.message());
    }
}
