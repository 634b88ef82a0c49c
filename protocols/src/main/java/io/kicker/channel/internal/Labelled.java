package io.kicker.channel.internal;

/** An enum channel that has its own text for an index beyond its choices, as Base's binary and multi-bit records do. */
public interface Labelled {
    /** The text that Channel Access gives for any index. */
    String label(int index);
}
