package io.kicker.network.internal;

import io.kicker.limit.Limit;
import io.kicker.network.shared.NetworkSettings;
import java.util.Map;

/**
 * The most that one server or client accepts from the other end of a connection.
 *
 * @param messageBytes one message, with all its segments
 * @param nameBytes a channel's name, with its filters
 * @param channels open channels on one connection
 * @param requests subscriptions and unfinished operations on one connection
 * @param connections clients of one server, for each protocol
 * @param bufferedBytes what one server's connections together hold in buffers
 * @param stallSeconds how long a transfer may stand still on memory that others need
 * @param stateBytes what one server's clients together hold in channels, requests and waiting updates
 * @param stateFollowsHeap whether that is less when the heap holds much else, as it is unless it was set
 * @param unfinishedBytes what one client's unfinished operations hold
 */
public record ConnectionLimits(
        int messageBytes,
        int nameBytes,
        int channels,
        int requests,
        int connections,
        long bufferedBytes,
        int stallSeconds,
        long stateBytes,
        boolean stateFollowsHeap,
        int unfinishedBytes) {
    private static final Limit MESSAGE_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_MESSAGE_BYTES", 4, 2047 << 20);
    private static final Limit NAME_BYTES = Limit.of("EPICS_KICKER_MAX_NAME_BYTES", 1000, 1 << 16);
    private static final Limit CHANNELS = Limit.of("EPICS_KICKER_MAX_CHANNELS", 2_000_000, 1 << 29);
    private static final Limit REQUESTS = Limit.of("EPICS_KICKER_MAX_REQUESTS", 4_000_000, 1 << 29);
    private static final Limit CONNECTIONS = Limit.of("EPICS_KICKER_MAX_CONNECTIONS", 10_000, 1 << 29);
    private static final Limit BUFFERED_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_BUFFERED_BYTES", 4, Long.MAX_VALUE);
    private static final Limit STALL_SECONDS = Limit.of("EPICS_KICKER_MAX_STALL_SECONDS", 3);
    private static final Limit STATE_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_STATE_BYTES", 2, Long.MAX_VALUE);
    private static final Limit UNFINISHED_BYTES = Limit.of("EPICS_KICKER_MAX_UNFINISHED_BYTES", 16 << 20);

    /** The defaults, or what the {@code EPICS_KICKER_MAX_*} variables say. */
    public static ConnectionLimits from(NetworkSettings settings) {
        Map<String, String> variables = settings.variables();
        Limit.checkAll(variables);
        return new ConnectionLimits(
                MESSAGE_BYTES.in(variables).value(),
                NAME_BYTES.in(variables).value(),
                CHANNELS.in(variables).value(),
                REQUESTS.in(variables).value(),
                CONNECTIONS.in(variables).value(),
                BUFFERED_BYTES.in(variables).longValue(),
                STALL_SECONDS.in(variables).value(),
                STATE_BYTES.in(variables).longValue(),
                STATE_BYTES.in(variables).isDefault(),
                UNFINISHED_BYTES.in(variables).value());
    }
}
