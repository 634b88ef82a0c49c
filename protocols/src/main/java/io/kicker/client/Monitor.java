package io.kicker.client;

/** A running subscription. */
public interface Monitor extends AutoCloseable {
    /** Ends it, without waiting. A callback that is already under way may finish, and none follows that. */
    @Override
    void close();
}
