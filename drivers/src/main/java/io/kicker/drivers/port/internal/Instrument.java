package io.kicker.drivers.port.internal;

/** What answers at a {@link SimulatedFarEnd}. It is called on the port's loop, and gives no bytes if it has no answer. */
@FunctionalInterface
public interface Instrument {
    /** Answers the bytes of one write. */
    byte[] reply(byte[] request);

    /** What it sends by itself, now that a driver listens without having asked. */
    default byte[] unasked() {
        return new byte[0];
    }
}
