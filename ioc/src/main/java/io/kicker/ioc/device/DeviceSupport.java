package io.kicker.ioc.device;

import java.io.IOException;

/** A kind of device, which records name in their DTYP. */
@FunctionalInterface
public interface DeviceSupport {
    /**
     * Makes the device for one record, when the IOC starts. If this throws, that record is in an INVALID alarm, and
     * the call is made again later.
     */
    Device connect(DeviceLink link) throws IOException, InterruptedException;

    /**
     * Judges a record for {@code kicker check}, without reaching any equipment. An {@link IOException} or {@link
     * IllegalArgumentException} is reported as an error at the record's INP or OUT. A {@link
     * io.kicker.ioc.fault.LoadException} brings its own place and level.
     */
    default void check(DeviceLink link) throws IOException {}

    /**
     * Whether a simulation gives a record a stand-in in place of this device, for example because its address belongs to
     * a driver that the IOC lacks. Only a simulation asks, just before {@link #connect} or {@link #check}.
     */
    default boolean needsStandIn(DeviceLink link) {
        return false;
    }

    /** Whether records of a type, such as {@code ai}, may name this kind of device. */
    default boolean supports(String recordType) {
        return true;
    }
}
