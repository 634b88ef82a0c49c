package io.kicker.drivers.stream.internal.format;

/** Which way a string travels, seen from the IOC. Many formats mean one thing in each. */
public enum Direction {
    IN,
    OUT
}
