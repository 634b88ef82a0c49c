package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import java.util.List;

/** {@code calcout} and {@code scalcout}: they print OVAL or OSV, and scan into VAL or SVAL. */
final class CalcoutValue extends RecordValue {
    private final DeviceField oval = field("OVAL");

    CalcoutValue(DeviceLink link) {
        super(link);
    }

    @Override
    public boolean takes(ValueType type, Direction direction) {
        return type != ValueType.STRING || link.recordType().equals("scalcout");
    }

    @Override
    public List<FormatValue> get(ValueType type, boolean initial) {
        return FieldValues.read(type == ValueType.STRING ? field("OSV") : oval, type);
    }

    @Override
    public List<FormatValue> present(ValueType type) {
        return FieldValues.read(type == ValueType.STRING ? field("SVAL") : val, type);
    }

    @Override
    public boolean put(ValueType type, List<FormatValue> values, boolean initial) {
        if (type == ValueType.STRING) {
            field("SVAL").setAndPost(new Sample().setString(FieldValues.text(values.get(0))));
        }
        double value = type == ValueType.STRING ? val.getDouble() : FieldValues.toDouble(type, values.get(0));
        store(Transferred.VAL, new Sample().setDouble(value));
        return true;
    }
}
