/** Modbus ports, as {@code drvModbusAsynConfigure} makes them. */
@NullMarked
package io.kicker.drivers.modbus.internal;

import org.jspecify.annotations.NullMarked;
