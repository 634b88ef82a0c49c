package io.kicker.drivers.asyn.internal.support;

import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.port.PortView;

/** A port that offers typed values to asyn's DTYPs. They find it by its name among the IOC's ports. */
public interface ValuePort extends PortView {
    /**
     * Finds the value that a record names. It does no I/O, so a check calls it too.
     *
     * @throws DeviceException if the port has no such value
     */
    Parameter open(Binding binding) throws DeviceException;
}
