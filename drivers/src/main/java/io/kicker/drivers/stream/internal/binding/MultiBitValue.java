package io.kicker.drivers.stream.internal.binding;

import io.kicker.channel.Sample;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.format.ValueType;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** {@code mbbi}, {@code mbbo} and their {@code Direct} kinds. */
final class MultiBitValue extends RecordValue {
    private static final List<String> STATES =
            List.of("ZR", "ON", "TW", "TH", "FR", "FV", "SX", "SV", "EI", "NI", "TE", "EL", "TV", "TT", "FT", "FF");

    private final DeviceField rval = field("RVAL");
    private final DeviceField mask = field("MASK");
    private final DeviceField shft = field("SHFT");
    private final List<DeviceField> patterns = ofStates("VL");
    private final List<DeviceField> names = ofStates("ST");
    private final boolean direct = names.isEmpty();

    MultiBitValue(DeviceLink link) {
        super(link);
    }

    private List<DeviceField> ofStates(String suffix) {
        return STATES.stream()
                .flatMap(state -> link.field(state + suffix).stream())
                .toList();
    }

    @Override
    public void start() {
        mask.set(FieldValues.integer(ScalarType.UINT, mask.getLong() << shft.getLong()));
    }

    @Override
    public boolean takes(ValueType type, Direction direction) {
        return switch (type) {
            case LONG, ULONG -> true;
            case ENUM -> output || !direct;
            case STRING -> !direct;
            case DOUBLE -> false;
        };
    }

    /** Whether a number stands for RVAL. If not, it is VAL, which an mbbo still shifts and masks. */
    private boolean isRaw(ValueType type) {
        if (direct) {
            return output || mask.getLong() != 0;
        }
        return (output || type != ValueType.ENUM) && patterns.stream().anyMatch(pattern -> pattern.getLong() != 0);
    }

    private long masked(long bits) {
        long wanted = mask.getLong();
        return wanted == 0 ? bits : bits & wanted;
    }

    @Override
    public List<FormatValue> get(ValueType type, boolean initial) {
        long state = val.getLong();
        if (type == ValueType.STRING) {
            if (state >= names.size()) {
                throw new FormatException("state " + state + " has no name");
            }
            return FieldValues.read(names.get((int) state), type);
        } else if (!output) {
            return FieldValues.whole(isRaw(type) ? masked(rval.getLong()) : state);
        }
        boolean signed = type == ValueType.LONG;
        if (direct) {
            return FieldValues.whole(signed ? (int) masked(rval.getLong()) : masked(rval.getLong()));
        } else if (isRaw(type)) {
            return FieldValues.whole(masked(signed ? (int) rval.getLong() : rval.getLong()));
        }
        return FieldValues.whole(masked((signed ? (short) state : state) << shft.getLong()));
    }

    @Override
    public List<FormatValue> present(ValueType type) {
        long state = val.getLong();
        if (type == ValueType.STRING) {
            return get(type, true);
        } else if (!isRaw(type)) {
            return FieldValues.whole(output ? state << shft.getLong() : state);
        } else if (hasNewRaw() || (!direct && state >= patterns.size())) {
            return FieldValues.whole(rval.getLong());
        }
        return FieldValues.whole((direct ? state : patterns.get((int) state).getLong()) << shft.getLong());
    }

    @Override
    public boolean put(ValueType type, List<FormatValue> values, boolean initial) {
        long number;
        if (type == ValueType.STRING) {
            number = names.stream().map(DeviceField::getString).toList().indexOf(FieldValues.text(values.get(0)));
            if (number < 0) {
                return false;
            }
        } else {
            number = values.get(0).asLong();
            Sample bits = FieldValues.integer(ScalarType.UINT, masked(number));
            if (output) {
                field("RBV").set(bits);
                rval.set(bits);
                number = masked(number) >>> shft.getLong();
            }
            if (isRaw(type)) {
                store(Transferred.RVAL, bits);
                return true;
            }
        }
        store(Transferred.VAL, FieldValues.integer(val.type(), number));
        return true;
    }
}
