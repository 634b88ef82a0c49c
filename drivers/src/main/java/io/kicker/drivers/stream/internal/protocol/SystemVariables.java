package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Bytes;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The system variables of a protocol, which hold for its handlers too. Separator and ExtraInput are in its messages.
 *
 * @param maxInput the length at which a reply ends, or 0 for none
 * @param inTerminator null if the port's own applies; empty if there is none
 * @param outTerminator likewise
 */
public record SystemVariables(
        Duration lockTimeout,
        Duration writeTimeout,
        Duration replyTimeout,
        Duration readTimeout,
        Duration pollPeriod,
        long maxInput,
        @Nullable Bytes inTerminator,
        @Nullable Bytes outTerminator) {}
