package io.kicker.ioc.device;

import io.kicker.pvdata.Condition;
import java.io.IOException;

/** A device's failure that names the status of its record's INVALID alarm. The start of the message goes into AMSG. */
public class DeviceException extends IOException {
    private static final long serialVersionUID = 1;

    private final Condition condition;

    public DeviceException(Condition condition, String message) {
        super(message);
        this.condition = condition;
    }

    public Condition condition() {
        return condition;
    }

    /** Whether the IOC logs a transfer that fails with this. A driver that keeps its own log says no. */
    public boolean isLogged() {
        return true;
    }
}
