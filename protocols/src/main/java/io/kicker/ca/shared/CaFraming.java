package io.kicker.ca.shared;

import io.kicker.network.internal.Framing;
import io.kicker.network.internal.MalformedException;
import io.netty.buffer.ByteBuf;

/** Finds where the messages on a circuit end. */
public final class CaFraming implements Framing {
    public static final Framing INSTANCE = new CaFraming();

    private CaFraming() {}

    @Override
    public long messageLength(ByteBuf in, int index, int available) {
        long length = CaHeader.messageSize(in, index);
        if (length < 0) {
            return UNKNOWN;
        }
        int command = in.getUnsignedShort(index);
        if (command > CaCommand.SERVER_DISCONN) {
            throw new MalformedException("Channel Access has no command " + command);
        }
        if ((length & 7) != 0) {
            throw new MalformedException("a message of " + length + " bytes is not padded to a multiple of 8");
        }
        return length;
    }
}
