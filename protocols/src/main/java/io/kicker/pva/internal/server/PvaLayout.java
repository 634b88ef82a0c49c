package io.kicker.pva.internal.server;

import io.kicker.channel.ChannelException;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.StructureType;

/** The structure that a channel is served as. */
sealed interface PvaLayout permits PlainLayout, StructureLayout {
    StructureType type();

    void writeType(MessageWriter out);

    /**
     * How to carry the fields that a request selects.
     *
     * @throws ChannelException if it selects none
     */
    FieldSelection plan(Request request);

    /** The fields that a request selects. As in QSRV 2, the others stay in the type and are never sent. */
    default ChangeSet select(Request request) {
        ChangeSet selected = request.select(type());
        if (selected.isEmpty()) {
            throw new ChannelException("the channel has none of the fields that the request selects");
        }
        return selected;
    }
}
