package io.kicker.drivers.port.internal;

import io.kicker.ioc.port.PortView;

/** A port that does its I/O through another, as a Modbus port does. Its trace is that port's. */
public interface UpperPort extends PortView {
    Port lower();
}
