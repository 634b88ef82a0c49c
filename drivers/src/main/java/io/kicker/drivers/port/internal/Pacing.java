package io.kicker.drivers.port.internal;

/**
 * How a port writes to an instrument that cannot take a whole request at once.
 *
 * @param delayNanos the pause after each byte, as with {@code asynInterposeDelay}
 * @param echoes whether each byte must come back before the next is sent, as with {@code asynInterposeEcho}
 */
record Pacing(long delayNanos, boolean echoes) {
    static final Pacing NONE = new Pacing(0, false);

    boolean isByteByByte() {
        return delayNanos > 0 || echoes;
    }
}
