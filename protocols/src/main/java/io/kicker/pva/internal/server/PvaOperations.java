package io.kicker.pva.internal.server;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.network.internal.HeapQuota;
import io.kicker.network.internal.IdAllocator;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Request;
import org.jspecify.annotations.Nullable;

/** The operations of one connection: sets them up, finds them by their ids, and closes them. */
final class PvaOperations {
    private static final int COMMANDS = 1 << PvaCommand.GET
            | 1 << PvaCommand.PUT
            | 1 << PvaCommand.PUT_GET
            | 1 << PvaCommand.MONITOR
            | 1 << PvaCommand.ARRAY
            | 1 << PvaCommand.PROCESS
            | 1 << PvaCommand.RPC;

    /** About what an operation takes, without its pvRequest; a monitor is the largest. */
    private static final int BYTES_PER_OPERATION = 300;

    private static final PvaStatus OBEYS_WHOLE = new PvaStatus(PvaStatus.Kind.OK, PvaCommand.WHOLE);

    private final PvaServerCircuit session;
    private final IdAllocator<PvaServerChannel> channels;
    private final IdTable<PvaOperation> open = new IdTable<>();
    private final Sample sample = new Sample();
    private final RequestReader requests = new RequestReader();
    private final int limit;
    private int unfinished;

    PvaOperations(PvaServerCircuit session, IdAllocator<PvaServerChannel> channels, int limit) {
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
        if ((subcommand & PvaCommand.Sub.INIT) != 0) {
            setUp(command, channels.get(channelId), id, subcommand, in);
        } else {
            execute(command, channelId, id, subcommand, in);
        }
    }

    /** Handles a request of an operation that is set up. For any other message it gives false, and only reads. */
    boolean tryExecute(MessageReader in) {
        if (in.isControl() || in.isFromServer() || !isOperation(in.command())) {
            return false;
        }
        int channelId = in.readInt();
        int id = in.readInt();
        int subcommand = in.readByte();
        if ((subcommand & PvaCommand.Sub.INIT) != 0) {
            return false;
        }
        execute(in.command(), channelId, id, subcommand, in);
        return true;
    }

    private void execute(int command, int channelId, int id, int subcommand, MessageReader in) {
        PvaOperation operation = open.get(id);
        if (operation == null) {
            refuseUnknown(command, id, subcommand, in);
        } else if (operation.command == command && operation.channelId == channelId) {
            operation.execute(subcommand, in);
        } else {
            throw in.fault("request " + id + " was set up for another command or channel");
        }
    }

    /** This is no fault of the client's: the server may just have removed the channel. */
    private void refuseUnknown(int command, int id, int subcommand, MessageReader in) {
        if (command == PvaCommand.RPC) {
            in.readTypedStructure(); // It may define types that later messages use.
        }
        if (command != PvaCommand.MONITOR) {
            reply(command, id, subcommand, PvaFailures.NO_SUCH_REQUEST).end();
        }
    }

    private void setUp(int command, @Nullable PvaServerChannel served, int id, int subcommand, MessageReader in) {
        Request request = requests.read(in);
        boolean hasWindow = command == PvaCommand.MONITOR && (subcommand & PvaCommand.Sub.PIPELINE) != 0;
        int window = hasWindow ? in.readInt() : 0;
        if (open.get(id) != null) {
            throw in.fault("request " + id + " is in use");
        }
        int answer = command == PvaCommand.MONITOR ? PvaCommand.Sub.INIT : subcommand;
        if (served == null) {
            reply(command, id, answer, PvaFailures.NO_SUCH_CHANNEL).end();
            return;
        }
        PvaOperation operation;
        try {
            FieldSelection plan = plan(command, served, request);
            operation = command == PvaCommand.MONITOR
                    ? new PvaServerMonitor(session, served, id, request, plan, window)
                    : new PvaServerRequest(session, served, command, id, request, plan);
            operation.charge = BYTES_PER_OPERATION + requests.lastFootprint();
            if (!session.quota().take(operation.charge)) {
                throw new ChannelException(HeapQuota.SPENT);
            }
        } catch (RuntimeException | Error e) {
            reply(command, id, answer, PvaFailures.statusOf(e)).end();
            return;
        }
        open.add(operation);
        served.add(operation);
        session.traffic().subscriptions += command == PvaCommand.MONITOR ? 1 : 0;
        MessageWriter out =
                reply(command, id, answer, request.flag(PvaCommand.WHOLE, false) ? OBEYS_WHOLE : PvaStatus.OK);
        if (carriesValues(command)) {
            served.layout().writeType(out);
        }
        if (command == PvaCommand.PUT_GET) { // One type to put, and one to get.
            served.layout().writeType(out);
        }
        out.end();
    }

    private static boolean carriesValues(int command) {
        return command != PvaCommand.RPC && command != PvaCommand.PROCESS;
    }

    private FieldSelection plan(int command, PvaServerChannel served, Request request) {
        requireRoom(open.size());
        if (command == PvaCommand.ARRAY) {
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
    MessageWriter reply(int command, int id, int subcommand, PvaStatus status) {
        return session.writer()
                .begin(command)
                .writeInt(id)
                .writeByte(subcommand)
                .writeStatus(status);
    }

    void cancel(MessageReader in) {
        PvaOperation operation = find(in);
        if (operation != null) {
            operation.cancel();
        }
    }

    void destroy(MessageReader in) {
        PvaOperation operation = find(in);
        if (operation != null) {
            close(operation);
        }
    }

    private @Nullable PvaOperation find(MessageReader in) {
        int channelId = in.readInt();
        PvaOperation operation = open.get(in.readInt());
        return operation != null && operation.channelId == channelId ? operation : null;
    }

    void close(PvaOperation operation) {
        open.remove(operation);
        session.quota().giveBack(operation.charge);
        operation.served.remove(operation);
        session.traffic().subscriptions -= operation.command == PvaCommand.MONITOR ? 1 : 0;
        operation.cancel();
    }
}
