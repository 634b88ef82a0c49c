package io.kicker.pva.internal.server;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.network.internal.Quota;
import io.kicker.pva.internal.wire.Command;
import io.kicker.pva.internal.wire.MessageReader;
import io.kicker.pva.internal.wire.MessageWriter;
import io.kicker.pva.internal.wire.Status;
import io.kicker.pvdata.Request;
import org.jspecify.annotations.Nullable;

/** The operations of one connection: sets them up, finds them by their ids, and closes them. */
final class Operations {
    private static final int COMMANDS = 1 << Command.GET
            | 1 << Command.PUT
            | 1 << Command.PUT_GET
            | 1 << Command.MONITOR
            | 1 << Command.ARRAY
            | 1 << Command.PROCESS
            | 1 << Command.RPC;

    /** About what an operation takes, without its pvRequest; a monitor is the largest. */
    private static final int BYTES_PER_OPERATION = 300;

    private static final Status OBEYS_WHOLE = new Status(Status.Kind.OK, Command.WHOLE);

    private final Session session;
    private final IdTable<ServedChannel> channels;
    private final IdTable<Operation> open = new IdTable<>();
    private final Sample sample = new Sample();
    private final RequestReader requests = new RequestReader();
    private final int limit;
    private int unfinished;

    Operations(Session session, IdTable<ServedChannel> channels, int limit) {
        this.session = session;
        this.channels = channels;
        this.limit = limit;
    }

    static boolean isOperation(int command) {
        return command < Integer.SIZE && (COMMANDS & 1 << command) != 0;
    }

    /** The holder that all the connection's gets and puts use in turn. */
    Sample sample() {
        return sample;
    }

    void handle(int command, MessageReader in) {
        int channelId = in.readInt();
        int id = in.readInt();
        int subcommand = in.readByte();
        if ((subcommand & Command.Sub.INIT) != 0) {
            setUp(command, channels.get(channelId), id, subcommand, in);
            return;
        }
        Operation operation = open.get(id);
        if (operation == null) {
            refuseUnknown(command, id, subcommand, in);
        } else if (operation.command == command && operation.served.id == channelId) {
            operation.execute(subcommand, in);
        } else {
            throw in.fault("request " + id + " was set up for another command or channel");
        }
    }

    /** This is no fault of the client's: the server may just have removed the channel. */
    private void refuseUnknown(int command, int id, int subcommand, MessageReader in) {
        if (command == Command.RPC) {
            in.readTypedStructure(); // It may define types that later messages use.
        }
        if (command != Command.MONITOR) {
            reply(command, id, subcommand, Failures.NO_SUCH_REQUEST).end();
        }
    }

    private void setUp(int command, @Nullable ServedChannel served, int id, int subcommand, MessageReader in) {
        Request request = requests.read(in);
        boolean hasWindow = command == Command.MONITOR && (subcommand & Command.Sub.PIPELINE) != 0;
        int window = hasWindow ? in.readInt() : 0;
        if (open.get(id) != null) {
            throw in.fault("request " + id + " is in use");
        }
        int answer = command == Command.MONITOR ? Command.Sub.INIT : subcommand;
        if (served == null) {
            reply(command, id, answer, Failures.NO_SUCH_CHANNEL).end();
            return;
        }
        Operation operation;
        try {
            Plan plan = plan(command, served, request);
            operation = command == Command.MONITOR
                    ? new Monitor(session, served, id, request, plan, window)
                    : new Exchange(session, served, command, id, request, plan);
            operation.charge = BYTES_PER_OPERATION + requests.lastFootprint();
            if (!session.quota().take(operation.charge)) {
                throw new ChannelException(Quota.SPENT);
            }
        } catch (RuntimeException | Error e) {
            reply(command, id, answer, Failures.statusOf(e)).end();
            return;
        }
        open.add(operation);
        served.add(operation);
        session.traffic().subscriptions += command == Command.MONITOR ? 1 : 0;
        MessageWriter out = reply(command, id, answer, request.flag(Command.WHOLE, false) ? OBEYS_WHOLE : Status.OK);
        if (carriesValues(command)) {
            served.layout().writeType(out);
        }
        if (command == Command.PUT_GET) { // One type to put, and one to get.
            served.layout().writeType(out);
        }
        out.end();
    }

    private static boolean carriesValues(int command) {
        return command != Command.RPC && command != Command.PROCESS;
    }

    private Plan plan(int command, ServedChannel served, Request request) {
        requireRoom(open.size());
        if (command == Command.ARRAY) {
            throw new ChannelException("the array operation is not supported; use get and put");
        }
        if (carriesValues(command) && served.channel().describe().kind() == Description.Kind.SERVICE) {
            throw new ChannelException("this channel is a service: it has no value, and only takes calls");
        }
        return served.layout().plan(carriesValues(command) ? request : Request.DEFAULT);
    }

    /** Refuses to start more work while too much is unfinished; work that was cancelled counts until it ends. */
    void requireRoomToWork() {
        requireRoom(unfinished);
    }

    private void requireRoom(int count) {
        if (count >= limit) {
            throw new ChannelException("a client has at most " + limit + " requests (EPICS_KICKER_MAX_REQUESTS)");
        }
    }

    void addUnfinished(int count) {
        unfinished += count;
    }

    /** Begins a reply, for the caller to end. */
    MessageWriter reply(int command, int id, int subcommand, Status status) {
        return session.writer()
                .begin(command)
                .writeInt(id)
                .writeByte(subcommand)
                .writeStatus(status);
    }

    void cancel(MessageReader in) {
        Operation operation = find(in);
        if (operation != null) {
            operation.cancel();
        }
    }

    void destroy(MessageReader in) {
        Operation operation = find(in);
        if (operation != null) {
            close(operation);
        }
    }

    private @Nullable Operation find(MessageReader in) {
        int channelId = in.readInt();
        Operation operation = open.get(in.readInt());
        return operation != null && operation.served.id == channelId ? operation : null;
    }

    void close(Operation operation) {
        open.remove(operation);
        session.quota().giveBack(operation.charge);
        operation.served.remove(operation);
        session.traffic().subscriptions -= operation.command == Command.MONITOR ? 1 : 0;
        operation.cancel();
    }
}
