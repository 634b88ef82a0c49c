package io.kicker.ioc.device;

import java.io.IOException;

/** A kind of device, which records name in their DTYP. */
@FunctionalInterface
public interface DeviceSupport {
    /**
     * Makes the device for one record, when the IOC starts. If this throws, that record alarms whenever it is
     * processed, so a device that can be reached only later should connect in its first transfer.
     */
    Device connect(DeviceLink link) throws IOException, InterruptedException;

    /** Whether records of a type, such as {@code ai}, may name this kind of device. */
    default boolean supports(String recordType) {
        return true;
    }
}
