package io.kicker.pva.internal.client;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.client.internal.ChannelOperation;
import io.kicker.client.internal.OperationKind;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.internal.Assignment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request that the server keeps, which carries operations of one kind, one at a time. */
final class PvaClientRequest implements PvaCircuit.Requester {
    private final PvaSession session;
    private final PvaCircuit circuit;
    private final OperationKind action;
    private final Request request;
    private final int command;
    private int id;
    private Stage stage = Stage.NEW;
    private @Nullable ChannelOperation operation;

    /** What a put starts from. */
    private @Nullable Structure blank;

    /** The last value read. Some servers send only the fields that differ from it. */
    private @Nullable Structure last;

    /** Null unless this carries puts that are to be whole, to a server that does not see to that itself. */
    private @Nullable ReadBack readBack;

    /** The put in progress, if it is to be read back. */
    private @Nullable Assignment toReadBack;

    private int putNumber;

    /** What the server has said against the put in progress. */
    private @Nullable PvaStatus warning;

    private enum Stage {
        NEW,
        SETTING_UP,
        READING_CHOICES,
        SENT,
        READING_BACK,
        IDLE
    }

    PvaClientRequest(PvaSession session, PvaCircuit circuit, OperationKind action, Request request) {
        this.session = session;
        this.circuit = circuit;
        this.action = action;
        this.request = request;
        command = switch (action) {
            case GET, PROCESS_GET -> PvaCommand.GET;
            case PUT -> PvaCommand.PUT;
            case PUT_GET -> PvaCommand.PUT_GET;
            case PROCESS -> PvaCommand.PROCESS;
            case CALL -> PvaCommand.RPC;
            case INFO, CONNECT -> PvaCommand.GET_FIELD;
        };
    }

    int id() {
        return id;
    }

    boolean isIdle() {
        return stage == Stage.IDLE;
    }

    /** Whether its operation has yet to be sent, so that later ones must wait. */
    boolean isPreparing() {
        return stage == Stage.SETTING_UP || stage == Stage.READING_CHOICES;
    }

    @SuppressWarnings("ReferenceEquality") // it is nearly always the same object, and comparing is slow
    boolean suits(ChannelOperation other) {
        Request wanted = other.parameters().request();
        return action == other.action() && (request == wanted || request.equals(wanted));
    }

    void carry(ChannelOperation next) {
        operation = next;
        putNumber = session.puts();
        if (stage == Stage.IDLE) {
            execute(next);
            return;
        }
        id = circuit.requests().add(this);
        if (command == PvaCommand.GET_FIELD) {
            stage = Stage.SENT;
            begin().writeString("").end();
        } else {
            stage = Stage.SETTING_UP;
            circuit.beginInit(command, session.serverId(), id, PvaCommand.Sub.INIT, requestToSend())
                    .end();
        }
    }

    private Request requestToSend() {
        return switch (action) {
            case PROCESS_GET -> request.withOption("process", "true");
            case PUT -> whole(request);
            case PUT_GET -> whole(request).withOption("block", "true");
            case PROCESS -> request.withOption("block", "true");
            default -> request;
        };
    }

    private static Request whole(Request request) {
        return request.flag(PvaCommand.WHOLE, true) ? request.withOption(PvaCommand.WHOLE, "true") : request;
    }

    private MessageWriter begin() {
        return circuit.begin(command).writeInt(session.serverId()).writeInt(id);
    }

    private void execute(ChannelOperation current) {
        stage = Stage.SENT;
        switch (command) {
            case PvaCommand.PUT, PvaCommand.PUT_GET -> put(current, null);
            case PvaCommand.RPC ->
                begin().writeByte(0)
                        .writeTypedStructure((Structure) current.argument())
                        .end();
            default -> begin().writeByte(0).end();
        }
    }

    /** @param present the server's value, once it has been read for the sake of an enum's labels */
    private void put(ChannelOperation current, @Nullable Structure present) {
        try {
            Assignment assignment = present == null
                    ? Assignment.withoutLabels(Objects.requireNonNull(blank), current.argument())
                    : Assignment.of(present, current.argument());
            if (assignment == null) {
                stage = Stage.READING_CHOICES;
                begin().writeByte(command == PvaCommand.PUT ? PvaCommand.Sub.GET : PvaCommand.Sub.GET_PUT)
                        .end();
            } else {
                stage = Stage.SENT;
                toReadBack = readBack != null && readBack.isNeeded(assignment) ? assignment : null;
                ChangeSet changes = assignment.changes();
                begin().writeByte(0)
                        .writeChangeSet(changes)
                        .writePartial(assignment.content(), changes)
                        .end();
            }
        } catch (IllegalArgumentException e) {
            finish(Failure.invalid(Failure.describe(e)));
        }
    }

    @Override
    public void replied(MessageReader in) {
        if (stage == Stage.IDLE || in.command() != command) {
            return;
        }
        if (command != PvaCommand.GET_FIELD) {
            in.readByte(); // the subcommand, which not all servers repeat faithfully
        }
        PvaStatus status = in.readStatus();
        if (!status.succeeded()) {
            // After an error some servers have dropped the request, so it is never trusted again.
            session.discard(this, stage != Stage.SETTING_UP && command != PvaCommand.GET_FIELD);
            finish(stage == Stage.READING_BACK ? ChannelOperation.DONE : circuit.failure(status));
        } else if (stage == Stage.SETTING_UP) {
            setUp(in, status);
        } else if (stage == Stage.READING_CHOICES) {
            Structure present = in.readPartial(Objects.requireNonNull(blank), in.readChangeSet());
            if (operation != null) {
                put(operation, present);
            }
        } else if (stage == Stage.READING_BACK) {
            checkPut(in.readPartial(Objects.requireNonNull(blank), in.readChangeSet()));
        } else {
            warned(status);
            answered(result(in));
        }
        session.advance();
    }

    @Override
    public void warned(PvaStatus message) {
        if (blank != null && stage == Stage.SENT && warning == null && message.kind() != PvaStatus.Kind.OK) {
            warning = message;
        }
    }

    private void answered(Object result) {
        if (warning != null) {
            finish(Failure.partial(circuit.failure(warning).text()));
        } else if (toReadBack != null && operation != null) {
            stage = Stage.READING_BACK;
            begin().writeByte(PvaCommand.Sub.GET).end();
        } else {
            finish(result);
        }
    }

    /** If another put has followed, what was read may be its value. */
    private void checkPut(Structure after) {
        String cut = readBack == null || toReadBack == null || putNumber != session.puts()
                ? null
                : readBack.findCut(toReadBack, after);
        finish(cut == null ? ChannelOperation.DONE : Failure.partial(cut));
    }

    private void setUp(MessageReader in, PvaStatus status) {
        if (command == PvaCommand.PUT
                && request.flag(PvaCommand.WHOLE, true)
                && !status.message().equals(PvaCommand.WHOLE)) {
            readBack = new ReadBack();
        }
        if (command == PvaCommand.PUT || command == PvaCommand.PUT_GET) {
            blank = circuit.readStructureType(in).defaultValue();
        }
        if (command == PvaCommand.GET || command == PvaCommand.PUT_GET) {
            last = circuit.readStructureType(in).defaultValue();
        }
        stage = Stage.IDLE;
        if (operation != null) {
            execute(operation);
        }
    }

    private Object result(MessageReader in) {
        switch (command) {
            case PvaCommand.GET, PvaCommand.PUT_GET -> {
                last = in.readPartial(Objects.requireNonNull(last), in.readChangeSet());
                return new Reading.Structured(last, ChangeSet.ALL, false);
            }
            case PvaCommand.RPC -> {
                return new Reading.Structured(in.readTypedStructure(), ChangeSet.ALL, false);
            }
            case PvaCommand.GET_FIELD -> {
                session.discard(this, false);
                return session.described(circuit.readStructureType(in));
            }
            default -> {
                return ChannelOperation.DONE;
            }
        }
    }

    void finish(Object outcome) {
        ChannelOperation finished = operation;
        operation = null;
        toReadBack = null;
        warning = null;
        // One that was dropped keeps its stage, so that it can still decode its reply.
        if (finished != null) {
            stage = Stage.IDLE;
            finished.finish(outcome);
        }
    }

    /** Lets go of an operation, and says whether it was carrying it. */
    boolean drop(ChannelOperation unwanted) {
        boolean carried = unwanted.equals(operation);
        if (carried) {
            operation = null;
        }
        return carried;
    }
}
