package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.drivers.asyn.internal.support.RawValues;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ai} and {@code ao}. Integers go through RVAL only if LINR converts them, so that they may have 64 bits. */
final class AnalogValue extends RecordValue {
    private final DeviceField aslo = field("ASLO");
    private final DeviceField aoff = field("AOFF");
    private final DeviceField linr = field("LINR");
    private final DeviceField rval = field("RVAL");
    private final DeviceField written = output ? field("OVAL") : val;
    private final @Nullable DeviceField smoo = link.field("SMOO").orElse(null);

    AnalogValue(DeviceLink link) {
        super(link);
    }

    @Override
    public boolean takes(ValueType type, Direction direction) {
        return type != ValueType.ENUM && type != ValueType.STRING;
    }

    private boolean isRaw(ValueType type) {
        return type != ValueType.DOUBLE && linr.getLong() != 0;
    }

    private double slope() {
        double slope = aslo.getDouble();
        return slope == 0 ? 1 : slope;
    }

    @Override
    public List<FormatValue> get(ValueType type, boolean initial) {
        if (isRaw(type)) {
            return FieldValues.whole(rval.getLong());
        }
        double value = (initial ? val : written).getDouble();
        return List.of(FieldValues.fromDouble(type, (value - aoff.getDouble()) / slope()));
    }

    @Override
    public List<FormatValue> present(ValueType type) {
        return !output && isRaw(type) && !hasNewRaw() ? FieldValues.whole(RawValues.of(link)) : get(type, true);
    }

    @Override
    public boolean put(ValueType type, List<FormatValue> values, boolean initial) {
        FormatValue scanned = values.get(0);
        if (type != ValueType.DOUBLE) {
            Sample counts = FieldValues.integer(ScalarType.INT, scanned.asLong());
            if (output) {
                field("RBV").set(counts);
            }
            if (isRaw(type)) {
                store(Transferred.RVAL, counts);
                return true;
            }
            rval.set(counts);
        }
        double value = FieldValues.toDouble(type, scanned) * slope() + aoff.getDouble();
        store(Transferred.VAL, new Sample().setDouble(initial ? value : smooth(value)));
        return true;
    }

    private double smooth(double value) {
        double weight = smoo == null ? 0 : smoo.getDouble();
        if (weight == 0 || field("INIT").getLong() != 0 || field("UDF").getLong() != 0) {
            return value;
        }
        double before = val.getDouble();
        return Double.isFinite(before) ? before * weight + value * (1 - weight) : value;
    }
}
