package io.kicker.drivers.port.internal;

import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.port.PortView;
import java.util.Optional;

/** Says what a record on a port waits for, as {@code dbwhy} shows it. */
public final class PortWait {
    private PortWait() {}

    /** Empty if the port is connected and the record is idle. The caller holds the record's lock. */
    public static Optional<String> of(DeviceLink record, PortView port) {
        String name = "port " + port.name();
        if (port.state() == PortView.State.DISABLED) {
            return Optional.of(name + ", which is disabled");
        } else if (port.state() != PortView.State.CONNECTED) {
            return Optional.of(
                    name + ", which is not connected" + (port.problem().isEmpty() ? "" : ": " + port.problem()));
        } else if (record.field("PACT").orElseThrow().getLong() == 0) {
            return Optional.empty();
        }
        int waiting = port.waiting();
        return Optional.of(name + (waiting == 0 ? "" : ", whose queue holds " + waiting));
    }
}
