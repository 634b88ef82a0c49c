package io.kicker.drivers.stream.internal.binding;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** Integers, strings and arrays, whose VAL is printed and scanned as it is. */
final class UnconvertedValue extends RecordValue {
    /** A record's text is Unicode and is sent as UTF-8, unless it is still what these bytes were read as. */
    private volatile Bytes lastText = Bytes.EMPTY;

    UnconvertedValue(DeviceLink link) {
        super(link);
    }

    @Override
    public boolean takes(ValueType type, Direction direction) {
        ScalarType own = val.type();
        return switch (type) {
            case STRING -> own == ScalarType.STRING || FieldValues.isCharacters(val, type);
            case DOUBLE -> own.isFloating() || (own.isInteger() && val.isArray() && direction == Direction.OUT);
            case LONG, ULONG, ENUM -> own.isInteger() || (own.isFloating() && direction == Direction.IN);
        };
    }

    @Override
    public List<FormatValue> get(ValueType type, boolean initial) {
        if (type == ValueType.ULONG && link.recordType().equals("longout")) {
            return FieldValues.whole(ScalarType.UINT.wrap(val.getLong()));
        } else if (type == ValueType.STRING && !val.isArray()) {
            Bytes scanned = lastText;
            String text = val.getString();
            return List.of(text.equals(scanned.decode()) ? scanned : Bytes.encode(text));
        }
        return FieldValues.read(val, type);
    }

    @Override
    public boolean put(ValueType type, List<FormatValue> values, boolean initial) {
        if (type == ValueType.STRING && !val.isArray()) {
            lastText = values.get(0).asBytes();
        }
        store(Transferred.VAL, FieldValues.toSample(val, type, values));
        return true;
    }

    @Override
    public int capacity(ValueType type) {
        return FieldValues.capacity(val, type);
    }
}
