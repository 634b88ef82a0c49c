package io.kicker.bench.internal.legacy;

/**
 * Traffic in which each user, on a connection of its own, sends a batch of requests, waits for the replies, and thinks.
 *
 * @param link the link model, as {@code --link} takes it
 * @param bytes about the size of the message that holds the data, with its header
 * @param speed how many times as fast as the wall's clock the link's runs, so that a slow test fits into a turn
 */
record TrafficPattern(String link, Flow flow, int users, int batch, int bytes, double thinkSeconds, double speed) {
    /** What crosses the link. In a one-way test, what goes the other way only says "go on", and passes for free. */
    enum Flow {
        EXCHANGE,
        OUTPUT,
        /** Output for even users, and input for odd ones. */
        BOTH_WAYS
    }

    /** Requests and replies in real time. */
    static TrafficPattern exchange(String link, int users, int batch, int bytes) {
        return new TrafficPattern(link, Flow.EXCHANGE, users, batch, bytes, 0, 1);
    }

    static TrafficPattern output(String link, int users, int bytes, double speed) {
        return new TrafficPattern(link, Flow.OUTPUT, users, 1, bytes, 0, speed);
    }
}
