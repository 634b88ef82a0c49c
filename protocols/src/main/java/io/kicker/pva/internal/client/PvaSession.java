package io.kicker.pva.internal.client;

import io.kicker.channel.Description;
import io.kicker.channel.Failure;
import io.kicker.channel.Rights;
import io.kicker.client.internal.ChannelOperation;
import io.kicker.client.internal.ChannelSession;
import io.kicker.client.internal.ChannelType;
import io.kicker.client.internal.OperationKind;
import io.kicker.client.internal.RemoteChannel;
import io.kicker.client.internal.Subscription;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.StructureType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One channel on a pvAccess circuit. Operations leave in the order they came, each through a request that is set up
 * once and then reused. A request carries one at a time, so more are set up while the others are busy.
 */
final class PvaSession extends ChannelSession {
    private static final int MOST_REQUESTS = 32;

    private final PvaCircuit circuit;
    private final ArrayDeque<ChannelOperation> queue = new ArrayDeque<>(1);
    private final List<PvaClientRequest> requests = new ArrayList<>(0);

    private Rights rights = Rights.READ_WRITE;
    private Commands commands = Commands.UNKNOWN;
    private int serverId;
    private int puts;
    private boolean rightsStated;
    private boolean created;
    private boolean advancing;

    /**
     * Whether the server has messages for processing. Base's and PVXS's servers refuse or ignore them, and answer a
     * get that asks for processing without doing any. A server that takes put-get has them all.
     */
    private enum Commands {
        UNKNOWN,
        ASKED,
        FULL,
        BASIC
    }

    PvaSession(RemoteChannel channel, PvaCircuit circuit) {
        super(channel, circuit);
        this.circuit = circuit;
    }

    int serverId() {
        return serverId;
    }

    /** Counts the puts that have been begun, so that one can tell whether another has followed it. */
    int puts() {
        return puts;
    }

    ChannelType described(StructureType type) {
        channel.setDescription(Description.structure(type, 1, ""));
        return new ChannelType(circuit.endpoint(rights), type, 0, rightsStated);
    }

    @Override
    protected void create() {
        circuit.begin(PvaCommand.CREATE_CHANNEL)
                .writeShort(1)
                .writeInt(clientId())
                .writeString(channel.name())
                .end();
    }

    void created(int id) {
        if (!created) {
            created = true;
            serverId = id;
            channel.setDescription(null);
            channel.connected(circuit.endpoint(rights));
        }
    }

    void setAccess(int bits) {
        rightsStated = true;
        rights = (bits & PvaCommand.Access.PUT) != 0 ? Rights.READ_WRITE : Rights.READ;
        channel.rightsChanged(rights);
    }

    @Override
    protected void start(ChannelOperation operation) {
        queue.add(operation);
        advance();
    }

    /** Sends what can be sent. */
    void advance() {
        if (advancing) {
            return;
        }
        advancing = true;
        try {
            for (boolean moved = true; moved; ) {
                moved = !queue.isEmpty() && !isPreparing() && sendNext();
            }
        } finally {
            advancing = false;
        }
    }

    private boolean isPreparing() {
        for (int i = 0; i < requests.size(); i++) {
            if (requests.get(i).isPreparing()) {
                return true;
            }
        }
        return false;
    }

    private boolean sendNext() {
        ChannelOperation next = queue.element();
        OperationKind action = next.action();
        if (action.writes() && action != OperationKind.PUT && commands != Commands.FULL) {
            if (commands == Commands.BASIC) {
                queue.remove().emulate();
                return true;
            }
            askCommands();
            return false;
        }
        PvaClientRequest request = requestFor(next);
        if (request != null) {
            puts += action.writes() ? 1 : 0;
            request.carry(queue.remove());
        }
        return request != null;
    }

    private @Nullable PvaClientRequest requestFor(ChannelOperation operation) {
        PvaClientRequest spare = null;
        for (int i = 0; i < requests.size(); i++) {
            PvaClientRequest request = requests.get(i);
            if (request.isIdle()) {
                if (request.suits(operation)) {
                    return request;
                }
                spare = request;
            }
        }
        if (requests.size() == MOST_REQUESTS) {
            if (spare == null) {
                return null;
            }
            discard(spare, true);
        }
        var fresh = new PvaClientRequest(
                this, circuit, operation.action(), operation.parameters().request());
        requests.add(fresh);
        return fresh;
    }

    /** @param known whether the server holds the request */
    void discard(PvaClientRequest request, boolean known) {
        if (requests.remove(request)) {
            if (known) {
                circuit.destroyRequest(serverId, request.id());
            } else {
                circuit.requests().remove(request.id());
            }
        }
    }

    /** PVXS never answers a put-get, which an echo behind it reveals without waiting for a time-out. */
    private void askCommands() {
        if (commands == Commands.ASKED) {
            return;
        }
        commands = Commands.ASKED;
        int id = circuit.requests().add(in -> {
            in.readByte();
            if (in.readStatus().succeeded()) {
                circuit.readStructureType(in);
                circuit.readStructureType(in);
                commands = Commands.FULL;
            }
        });
        circuit.beginInit(PvaCommand.PUT_GET, serverId, id, PvaCommand.Sub.INIT, Request.DEFAULT)
                .end();
        circuit.afterEcho(() -> {
            if (commands == Commands.FULL && created) {
                circuit.destroyRequest(serverId, id);
            } else {
                commands = Commands.BASIC;
                circuit.retire(id);
            }
            advance();
        });
    }

    @Override
    protected void withdraw(ChannelOperation operation) {
        if (!queue.remove(operation)) {
            for (PvaClientRequest request : List.copyOf(requests)) {
                if (request.drop(operation)) {
                    discard(request, true);
                }
            }
        }
        advance();
    }

    @Override
    protected PvaMonitor subscribe(Subscription subscription) {
        var monitor = new PvaMonitor(subscription, circuit, serverId);

        monitor.start();
        return monitor;
    }

    @Override
    protected void destroy() {
        if (created) {
            circuit.destroyChannel(serverId, clientId());
        }
    }

    @Override
    protected void abort(Failure failure) {
        created = false;
        var unsent = List.copyOf(queue);
        var abandoned = List.copyOf(requests);
        queue.clear();
        requests.clear();

        for (PvaClientRequest request : abandoned) {
            circuit.retire(request.id());
            request.finish(failure);
        }
        unsent.forEach(operation -> operation.finish(failure));
    }
}
