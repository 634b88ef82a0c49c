package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;

/** Hears of a port without a turn at it. It is called on the port's loop, with no lock held, and must not block. */
public interface PortListener {
    /** All input, whoever asked for it, in the pieces in which it came. Leave the buffer as it is, and do not keep it. */
    default void input(ByteBuf bytes) {}

    /** The port has connected, or has lost its connection or failed to make one. Only changes are told. */
    default void connectionChanged(boolean connected) {}

    /** An option, a terminator, a trace mask, or whether the port is enabled or connects by itself, has been set. */
    default void settingsChanged() {}
}
