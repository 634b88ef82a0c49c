package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.pva.internal.wire.Command;
import io.kicker.pva.internal.wire.MessageReader;
import io.kicker.pva.internal.wire.Status;
import io.kicker.pvdata.Request;
import org.jspecify.annotations.Nullable;

/** A request that a client has set up on a channel. Whatever depends on its pvRequest is settled by then. */
abstract sealed class Operation extends IdTable.Entry permits Exchange, Monitor {
    final Session session;
    final ServedChannel served;
    final Channel channel;
    final int command;
    final Request request;
    final Plan plan;

    /** The room that it has taken of the server's quota. */
    int charge;

    /** Neighbours in the channel's list, which is linked through the operations so that it costs no objects. */
    @Nullable
    Operation older;

    @Nullable
    Operation newer;

    Operation(Session session, ServedChannel served, int command, int id, Request request, Plan plan) {
        super(id);
        this.session = session;
        this.served = served;
        this.channel = served.channel();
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
    final void tell(Status.Kind level, String text) {
        session.writer()
                .begin(Command.MESSAGE)
                .writeInt(id)
                .writeByte(level.code())
                .writeString(text)
                .end();
    }
}
