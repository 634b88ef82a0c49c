package io.kicker.drivers.port.internal;

import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** Tells where a message ends. It has no state, so that one serves all the reads of its kind. */
public interface Framing {
    /** Takes whatever has come. */
    Framing ANYTHING = (input, checked) -> input.readableBytes();

    /** Takes so many bytes, or those that come before a pause. */
    static Framing upTo(int length) {
        return new Framing() {
            @Override
            public int length(ByteBuf input, int checked) {
                return input.readableBytes() >= length ? length : -1;
            }

            @Override
            public boolean endsAtPause() {
                return true;
            }

            @Override
            public Terminator trueEnd() {
                return Terminator.NONE;
            }
        };
    }

    /**
     * The length of the first message in the readable bytes, with its terminator; or -1 if it is not all there. It leaves the
     * buffer as it is.
     *
     * @param checked how many of the bytes an earlier call has found no end in
     */
    int length(ByteBuf input, int checked);

    /** How many bytes at the end of a whole message are its terminator, which the reader is not given. */
    default int terminatorLength(ByteBuf message) {
        return 0;
    }

    /** Whether a pause is a proper end of a message, and not a fault. */
    default boolean endsAtPause() {
        return false;
    }

    /** What ends a reply that is longer than this framing takes; null if it takes every reply whole. */
    default @Nullable Terminator trueEnd() {
        return null;
    }
}
