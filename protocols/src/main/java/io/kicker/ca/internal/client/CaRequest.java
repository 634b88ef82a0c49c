package io.kicker.ca.internal.client;

import io.kicker.ca.shared.CaHeader;
import io.kicker.channel.Failure;
import io.kicker.client.internal.ChannelOperation;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** A read or write that has been sent, linked with the other unanswered ones of its channel. */
final class CaRequest implements CaCircuit.Requester {
    private final CaSession session;
    final ChannelOperation operation;

    @Nullable
    CaRequest older;

    @Nullable
    CaRequest newer;

    /** The text of a put that is to be read back. */
    @Nullable
    String unchecked;

    CaRequest(CaSession session, ChannelOperation operation) {
        this.session = session;
        this.operation = operation;
    }

    int id() {
        return operation.wireId();
    }

    @Override
    public void replied(ByteBuf message, CaHeader header) {
        session.replied(this, message, header);
    }

    @Override
    public void failed(int requestId, Failure failure) {
        session.failed(this, failure);
    }
}
