package io.kicker.network;

/**
 * What a server's client has open now, and what it has asked for and been sent so far; or the sum over several clients.
 *
 * @param writes puts, and requests to process
 * @param squashed updates that a newer one replaced before they could be sent
 */
public record ClientActivity(
        int channels,
        int subscriptions,
        long reads,
        long writes,
        long calls,
        long updates,
        long squashed,
        long bytesReceived,
        long bytesSent) {}
