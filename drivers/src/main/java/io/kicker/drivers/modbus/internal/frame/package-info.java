/** Modbus's requests, replies and frames. Nothing here does any I/O. */
@NullMarked
package io.kicker.drivers.modbus.internal.frame;

import org.jspecify.annotations.NullMarked;
