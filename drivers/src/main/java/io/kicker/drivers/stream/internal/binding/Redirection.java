package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The field that a format names, as in {@code %(EGU)s}.
 *
 * @param field for TIME, any field of the record
 * @param own whether it belongs to the protocol's own record, which a value does not process
 */
record Redirection(DeviceField field, boolean own, boolean isTime) implements Target {
    private static final String TIME = "TIME";

    /** Finds {@code FIELD}, {@code record} or {@code record.FIELD}. It must not be called under a record's lock. */
    static Optional<Redirection> find(DeviceLink link, String name) {
        int dot = name.indexOf('.');
        boolean isOwnField = name.equals(TIME) || (dot < 0 && link.field(name).isPresent());
        String record = isOwnField ? link.recordName() : dot < 0 ? name : name.substring(0, dot);
        String field = isOwnField ? name : dot < 0 ? "VAL" : name.substring(dot + 1);
        return link.otherField(record + ".NAME").flatMap(recordName -> {
            boolean own = recordName.getString().equals(link.recordName());
            return field.equals(TIME)
                    ? Optional.of(new Redirection(recordName, own, true))
                    : link.otherField(record + "." + field).map(found -> new Redirection(found, own, false));
        });
    }

    @Override
    public boolean takes(ValueType type, Direction direction) {
        return !isTime || type == ValueType.DOUBLE;
    }

    @Override
    public List<FormatValue> get(ValueType type, boolean initial) {
        if (isTime) {
            var status = new Sample();
            field.read(status);
            return List.of(new FormatValue.Real(status.epochNanos() / 1e9));
        }
        List<FormatValue> values = FieldValues.read(field, type);
        boolean wide = field.type() == ScalarType.LONG || field.type() == ScalarType.ULONG;
        if (wide || (type != ValueType.LONG && type != ValueType.ULONG)) {
            return values;
        }
        return values.stream().map(value -> in32Bits(type, value)).toList();
    }

    /** StreamDevice fetches 32 bits, so {@code %x} shows -1 with eight digits. A number that needs more keeps them. */
    private static FormatValue in32Bits(ValueType type, FormatValue value) {
        long number = value.asLong();
        boolean fits = number >= Integer.MIN_VALUE && number >> Integer.SIZE <= 0;
        return fits
                ? new FormatValue.Whole((type == ValueType.LONG ? ScalarType.INT : ScalarType.UINT).wrap(number))
                : value;
    }

    @Override
    public boolean put(ValueType type, List<FormatValue> values, boolean initial) {
        if (isTime) {
            // A double of today's seconds has no more than microseconds.
            field.setTime(TimeUnit.MICROSECONDS.toNanos(Math.round(values.get(0).asDouble() * 1e6)));
            return true;
        }
        Sample sample = FieldValues.toSample(field, type, values);
        if (own) {
            field.put(sample);
        } else if (initial) {
            field.putInitial(sample);
        } else {
            field.putAndProcess(sample);
        }
        return true;
    }

    @Override
    public int capacity(ValueType type) {
        return isTime ? 1 : FieldValues.capacity(field, type);
    }
}
