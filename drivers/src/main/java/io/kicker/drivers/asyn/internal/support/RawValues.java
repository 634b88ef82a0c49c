package io.kicker.drivers.asyn.internal.support;

import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import java.util.List;

/** Works an input's conversion backwards, for a simulated instrument that is to show what a client has put. */
public final class RawValues {
    private static final List<String> STATES =
            List.of("ZR ON TW TH FR FV SX SV EI NI TE EL TV TT FT FF".split(" ", -1));

    /** The last choice of LINR that is no breakpoint table. */
    private static final int LINEAR = 2;

    private final DeviceLink link;

    private RawValues(DeviceLink link) {
        this.link = link;
    }

    /** The RVAL that gives the record's VAL. With a breakpoint table it is RVAL as it stands. */
    public static long of(DeviceLink link) {
        return new RawValues(link).raw();
    }

    private long raw() {
        long value = field("VAL").getLong();
        return switch (link.recordType()) {
            case "ai" -> field("LINR").getLong() > LINEAR ? field("RVAL").getLong() : counts();
            case "bi" ->
                value == 0 ? 0 : Math.max(1, Long.lowestOneBit(field("MASK").getLong()));
            case "mbbi" -> pattern(value) << field("SHFT").getLong();
            case "mbbiDirect" -> value << field("SHFT").getLong();
            default -> value;
        };
    }

    private long counts() {
        double value = field("VAL").getDouble();
        if (field("LINR").getLong() != 0) {
            value = (value - field("EOFF").getDouble()) / field("ESLO").getDouble();
        }
        double slope = field("ASLO").getDouble();
        return Math.round((value - field("AOFF").getDouble()) / (slope == 0 ? 1 : slope))
                - field("ROFF").getLong();
    }

    private long pattern(long state) {
        boolean hasStates = field("SDEF").getLong() != 0 && state < STATES.size();
        return hasStates ? field(STATES.get((int) state) + "VL").getLong() : state;
    }

    private DeviceField field(String name) {
        return link.field(name).orElseThrow();
    }
}
