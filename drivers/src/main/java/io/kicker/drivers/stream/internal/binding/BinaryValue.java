package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** {@code bi} and {@code bo}: an integer is RVAL, a choice is VAL, and a string is the name of a state. */
final class BinaryValue extends RecordValue {
    private final DeviceField rval = field("RVAL");
    private final DeviceField mask = field("MASK");
    private final List<DeviceField> names = List.of(field("ZNAM"), field("ONAM"));

    BinaryValue(DeviceLink link) {
        super(link);
    }

    @Override
    public boolean takes(ValueType type, Direction direction) {
        return type != ValueType.DOUBLE;
    }

    @Override
    public List<FormatValue> get(ValueType type, boolean initial) {
        return switch (type) {
            case STRING -> FieldValues.read(names.get(val.getLong() == 0 ? 0 : 1), type);
            case ENUM -> FieldValues.whole(val.getLong());
            case LONG -> FieldValues.whole(output ? (int) rval.getLong() : rval.getLong());
            case ULONG, DOUBLE -> FieldValues.whole(rval.getLong());
        };
    }

    @Override
    public List<FormatValue> present(ValueType type) {
        boolean isOn = (hasNewRaw() ? rval : val).getLong() != 0;
        if (type == ValueType.STRING) {
            return FieldValues.read(names.get(isOn ? 1 : 0), type);
        } else if (type == ValueType.ENUM || !isOn) {
            return FieldValues.whole(isOn ? 1 : 0);
        }
        return FieldValues.whole(rval.getLong() != 0 ? rval.getLong() : Math.max(1, mask.getLong()));
    }

    @Override
    public boolean put(ValueType type, List<FormatValue> values, boolean initial) {
        FormatValue scanned = values.get(0);
        if (type == ValueType.STRING) {
            int state = names.stream().map(DeviceField::getString).toList().indexOf(FieldValues.text(scanned));
            if (state < 0) {
                return false;
            }
            store(Transferred.VAL, FieldValues.integer(ScalarType.USHORT, state));
        } else if (type == ValueType.ENUM) {
            store(Transferred.VAL, FieldValues.integer(ScalarType.USHORT, scanned.asLong() == 0 ? 0 : 1));
        } else {
            long wanted = mask.getLong();
            Sample bits = FieldValues.integer(ScalarType.UINT, scanned.asLong() & (wanted == 0 ? -1 : wanted));
            if (output) {
                field("RBV").set(bits);
            }
            store(Transferred.RVAL, bits);
        }
        return true;
    }
}
