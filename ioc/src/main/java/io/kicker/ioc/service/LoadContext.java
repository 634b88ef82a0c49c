package io.kicker.ioc.service;

import io.kicker.ioc.device.DeviceSupport;
import java.util.List;
import java.util.Map;

/** What an IOC offers to a {@link Service} that brings records. Only Kicker implements this, and may add methods. */
public interface LoadContext {
    /** The options that the service was switched on with. One may be given more than once. */
    Map<String, List<String>> options();

    IocStatus status();

    /** Adds the device support that records ask for by a DTYP. */
    void addDevice(String dtyp, DeviceSupport support);

    /** Loads a database that is given as text. */
    void loadText(String database, Map<String, String> macros);
}
