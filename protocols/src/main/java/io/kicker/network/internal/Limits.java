package io.kicker.network.internal;

/**
 * The most that is accepted from the other end of a connection.
 *
 * @param messageBytes one message, with all its segments
 * @param nameBytes a channel's name, with its filters
 * @param channels open channels on one connection
 * @param requests subscriptions and unfinished operations on one connection
 * @param connections clients of one server, for each protocol
 * @param bufferedBytes what one server's connections together hold in large unfinished transfers
 */
public record Limits(int messageBytes, int nameBytes, int channels, int requests, int connections, long bufferedBytes) {
    /** The defaults, or what the {@code EPICS_KICKER_MAX_*} variables say. */
    public static Limits from(Settings settings) {
        long heap = Runtime.getRuntime().maxMemory();
        return new Limits(
                (int) settings.number(
                        "EPICS_KICKER_MAX_MESSAGE_BYTES", Math.min(1 << 30, heap / 4), Integer.MAX_VALUE - 64),
                (int) settings.number("EPICS_KICKER_MAX_NAME_BYTES", 1000, 1 << 16),
                (int) settings.number("EPICS_KICKER_MAX_CHANNELS", 2_000_000, 1 << 29),
                (int) settings.number("EPICS_KICKER_MAX_REQUESTS", 4_000_000, 1 << 29),
                (int) settings.number("EPICS_KICKER_MAX_CONNECTIONS", 10_000, 1 << 29),
                settings.number("EPICS_KICKER_MAX_BUFFERED_BYTES", heap / 4, Long.MAX_VALUE));
    }
}
