package io.kicker.network.internal;

import io.netty.buffer.ByteBuf;

/** Finds where a protocol's messages end. */
public interface Framing {
    /** The header has not arrived in full. */
    long UNKNOWN = -1;

    /**
     * The length, header included, of the message that starts at an index; or {@link #UNKNOWN}.
     *
     * @param available how many bytes have arrived from that index on; at least 1
     * @throws MalformedException if they cannot be a header
     */
    long messageLength(ByteBuf in, int index, int available);
}
