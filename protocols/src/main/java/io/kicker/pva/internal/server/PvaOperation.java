package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Request;
import org.jspecify.annotations.Nullable;

/** A request that a client has set up on a channel. Whatever depends on its pvRequest is settled by then. */
abstract sealed class PvaOperation extends IdTable.Entry permits PvaServerRequest, PvaServerMonitor {
    final PvaServerCircuit session;
    final PvaServerChannel served;
    final Channel channel;
    final int channelId;
    final int command;
    final Request request;
    final FieldSelection plan;

    /** The room that it has taken of the server's quota. */
    int charge;

    /** Neighbours in the channel's list, which is linked through the operations so that it costs no objects. */
    @Nullable
    PvaOperation older;

    @Nullable
    PvaOperation newer;

    PvaOperation(
            PvaServerCircuit session,
            PvaServerChannel served,
            int command,
            int id,
            Request request,
            FieldSelection plan) {
        super(id);
        this.session = session;
        this.served = served;
        this.channel = served.channel();
        this.channelId = served.id;
        this.command = command;
        this.request = request;
        this.plan = plan;
    }

    /** Handles a message after INIT, which has been read up to and including its subcommand. */
    abstract void execute(int subcommand, MessageReader in);

    /** Gives up what is under way. The operation can be used again, unless it is being closed. */
    abstract void cancel();

    void rightsChanged() {}

    /** Sends a CMD_MESSAGE, which clients log. Its levels are numbered as a status's are. */
    final void tell(PvaStatus.Kind level, String text) {
        session.writer()
                .begin(PvaCommand.MESSAGE)
                .writeInt(id)
                .writeByte(level.code())
                .writeString(text)
                .end();
    }
}
