package io.kicker.network;

/**
 * What one client has done with one of its channels.
 *
 * @param reads gets and calls
 */
public record ChannelUse(String name, int subscriptions, long reads, long writes, long updates) {
    public long activity() {
        return reads + writes + updates;
    }
}
