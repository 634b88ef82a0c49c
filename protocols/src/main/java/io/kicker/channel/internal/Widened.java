package io.kicker.channel.internal;

/** A channel that may show more elements than the field behind it holds, as a time stamp filter on a scalar does. */
public interface Widened {
    /** The field's own capacity, which is the most that Base sends to a Channel Access client that names no count. */
    int fieldCapacity();
}
