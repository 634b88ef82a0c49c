package io.kicker.bench.internal.codec;

/** One protocol's reply to a get, in a buffer. A value of one element is sent as a scalar. */
interface Reply {
    long TIME = 1_700_000_000_123_456_789L;

    /** Appends it to the buffer. */
    void encode();

    /** Reads it from the start of the buffer. */
    Object decode();

    /** Of what was last decoded. */
    double lastElement();
}
