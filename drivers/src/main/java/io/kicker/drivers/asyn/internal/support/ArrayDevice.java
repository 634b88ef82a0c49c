package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** {@code asynInt32ArrayIn}, {@code asynFloat64ArrayOut} and their like. */
final class ArrayDevice extends AsynDevice {
    ArrayDevice(DeviceLink link, Parameter parameter, boolean writes) throws DeviceException {
        super(link, parameter, writes);
        if (link.valueType() == ScalarType.STRING) {
            throw AsynLink.fault("FTVL is STRING, not a type of number");
        }
    }

    @Override
    void toPort(Sample value) {
        if (!value.isArray()) {
            value.setArray(Array.of(value.type(), List.of(value.value())));
        }
    }
}
