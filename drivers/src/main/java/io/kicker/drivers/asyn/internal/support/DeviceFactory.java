package io.kicker.drivers.asyn.internal.support;

import io.kicker.drivers.asyn.internal.support.Binding.Kind;
import io.kicker.drivers.port.internal.Port;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.port.PortView;
import io.kicker.pvdata.Condition;

/** Makes the device of a record from its DTYP and its link. */
final class DeviceFactory {
    private DeviceFactory() {}

    static AsynDevice make(DriverContext context, String dtyp, DeviceLink link) throws DeviceException {
        AsynLink address = AsynLink.parse(link.address());
        Kind kind = kindOf(dtyp);
        if (kind == Kind.DIGITAL && !address.hasMask()) {
            throw AsynLink.fault("expected @asynMask(PORT, ADDR, MASK)");
        }
        int capacity = link.field("VAL").orElseThrow().capacity();
        Parameter parameter = open(
                context, new Binding(link.recordName(), address, kind, link.valueType(), capacity, link.priority()));
        if (dtyp.endsWith("TimeSeries")) {
            return new TimeSeriesDevice(link, parameter);
        } else if (kind == Kind.OCTET) {
            return new OctetDevice(link, parameter, dtyp, address.parameter());
        } else if (!kind.isScalar()) {
            return new ArrayDevice(link, parameter, dtyp.endsWith("Out"));
        }
        NumberDevice.Scale scale = switch (kind) {
            case INT32 -> Scales.counts(address.mask(), parameter.bounds());
            case DIGITAL -> Scales.digital(link, address.mask());
            case FLOAT64 -> Scales.adjusted(link);
            default -> Scales.wide(link);
        };
        return dtyp.endsWith("Average")
                ? new AverageDevice(link, parameter, scale)
                : new NumberDevice(link, parameter, scale);
    }

    /** Any other port is that of a driver which Kicker lacks, or carries text that no simulated instrument knows. */
    static boolean isOnValuePort(DriverContext context, DeviceLink link) {
        try {
            String name = AsynLink.parse(link.address()).port();
            return context.ports().stream()
                    .anyMatch(port -> port instanceof ValuePort && port.name().equals(name));
        } catch (DeviceException notAsyns) {
            return false;
        }
    }

    private static Kind kindOf(String dtyp) {
        boolean isFloat = dtyp.startsWith("asynFloat");
        if (dtyp.contains("Array")) {
            return isFloat ? Kind.FLOAT_ARRAY : Kind.INT_ARRAY;
        } else if (dtyp.startsWith("asynOctet")) {
            return Kind.OCTET;
        } else if (dtyp.endsWith("Digital")) {
            return Kind.DIGITAL;
        }
        return isFloat ? Kind.FLOAT64 : dtyp.startsWith("asynInt64") ? Kind.INT64 : Kind.INT32;
    }

    private static Parameter open(DriverContext context, Binding binding) throws DeviceException {
        String name = binding.link().port();
        PortView found = context.ports().stream()
                .filter(port -> port.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new DeviceException(Condition.COMM, "there is no port " + name));
        if (found instanceof ValuePort values) {
            return values.open(binding);
        } else if (found instanceof Port port && binding.kind() == Kind.OCTET) {
            return new PortText(port, binding);
        }
        throw AsynLink.fault("the port " + name + " has no numbers, only bytes");
    }
}
