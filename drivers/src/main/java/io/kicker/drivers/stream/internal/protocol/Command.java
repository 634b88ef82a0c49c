package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.message.OutMessage;
import java.time.Duration;

/** One step of a protocol. */
public sealed interface Command {
    /** Sends a message. */
    record Out(OutMessage message) implements Command {}

    /** Reads a reply, and matches it. */
    record In(InMessage message) implements Command {}

    /** Runs a message as a command of the IOC's shell. */
    record Exec(OutMessage message) implements Command {}

    /** Lets time pass. */
    record Wait(Duration time) implements Command {}

    /** Waits for an event of the bus. */
    record Event(long code, Duration timeout) implements Command {
        /** The code of a command that names none. */
        public static final long ANY = 0xffff_ffffL;
    }

    /** Connects to the instrument. */
    record Connect(Duration timeout) implements Command {}

    /** Disconnects from the instrument. */
    record Disconnect() implements Command {}
}
