package io.kicker.pva.internal.client;

import io.kicker.channel.Failure;
import io.kicker.channel.Rights;
import io.kicker.client.internal.ChannelOperation;
import io.kicker.client.internal.ChannelSession;
import io.kicker.client.internal.ChannelType;
import io.kicker.client.internal.OperationKind;
import io.kicker.client.internal.RemoteChannel;
import io.kicker.client.internal.Subscription;
import io.kicker.pva.internal.wire.PvaCommand;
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
    private static final int MOST_EXCHANGES = 32;

    private final PvaCircuit circuit;
    private final ArrayDeque<ChannelOperation> queue = new ArrayDeque<>(1);
    private final List<PvaClientRequest> exchanges = new ArrayList<>(0);
    private final List<PvaMonitor> monitors = new ArrayList<>(0);
    private Rights rights = Rights.READ_WRITE;
    private Repertoire repertoire = Repertoire.UNKNOWN;
    private int serverId;
    private int puts;
    private boolean rightsStated;
    private boolean created;
    private boolean advancing;

    /**
     * Whether the server has messages for processing. Base's and PVXS's servers refuse or ignore them, and answer a
     * get that asks for processing without doing any. A server that takes put-get has them all.
     */
    private enum Repertoire {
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

    ChannelType shape(StructureType type) {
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
            channel.connected(circuit.endpoint(rights));
        }
    }

    void setAccess(int bits) {
        rightsStated = true;
        rights = (bits & PvaCommand.Access.PUT) != 0 ? Rights.READ_WRITE : Rights.READ;
        channel.rightsChanged(rights);
        // A monitor that the server refused or ended may be allowed now.
        monitors.replaceAll(PvaMonitor::renewed);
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
        for (int i = 0; i < exchanges.size(); i++) {
            if (exchanges.get(i).isPreparing()) {
                return true;
            }
        }
        return false;
    }

    private boolean sendNext() {
        ChannelOperation next = queue.element();
        OperationKind action = next.action();
        if (action.writes() && action != OperationKind.PUT && repertoire != Repertoire.FULL) {
            if (repertoire == Repertoire.BASIC) {
                queue.remove().emulate();
                return true;
            }
            askRepertoire();
            return false;
        }
        PvaClientRequest exchange = exchangeFor(next);
        if (exchange != null) {
            puts += action.writes() ? 1 : 0;
            exchange.carry(queue.remove());
        }
        return exchange != null;
    }

    private @Nullable PvaClientRequest exchangeFor(ChannelOperation operation) {
        PvaClientRequest spare = null;
        for (int i = 0; i < exchanges.size(); i++) {
            PvaClientRequest exchange = exchanges.get(i);
            if (exchange.isIdle()) {
                if (exchange.suits(operation)) {
                    return exchange;
                }
                spare = exchange;
            }
        }
        if (exchanges.size() == MOST_EXCHANGES) {
            if (spare == null) {
                return null;
            }
            discard(spare, true);
        }
        var fresh = new PvaClientRequest(
                this, circuit, operation.action(), operation.parameters().request());
        exchanges.add(fresh);
        return fresh;
    }

    /** @param known whether the server holds the request */
    void discard(PvaClientRequest exchange, boolean known) {
        if (exchanges.remove(exchange)) {
            if (known) {
                circuit.destroyRequest(serverId, exchange.id());
            } else {
                circuit.requests().remove(exchange.id());
            }
        }
    }

    /** PVXS never answers a put-get, which an echo behind it reveals without waiting for a time-out. */
    private void askRepertoire() {
        if (repertoire == Repertoire.ASKED) {
            return;
        }
        repertoire = Repertoire.ASKED;
        int id = circuit.requests().add(in -> {
            in.readByte();
            if (in.readStatus().succeeded()) {
                circuit.readStructureType(in);
                circuit.readStructureType(in);
                repertoire = Repertoire.FULL;
            }
        });
        circuit.beginInit(PvaCommand.PUT_GET, serverId, id, PvaCommand.Sub.INIT, Request.DEFAULT)
                .end();
        circuit.afterEcho(() -> {
            if (repertoire == Repertoire.FULL && created) {
                circuit.destroyRequest(serverId, id);
            } else {
                repertoire = Repertoire.BASIC;
                circuit.retire(id);
            }
            advance();
        });
    }

    @Override
    protected void withdraw(ChannelOperation operation) {
        if (!queue.remove(operation)) {
            for (PvaClientRequest exchange : List.copyOf(exchanges)) {
                if (exchange.drop(operation)) {
                    discard(exchange, true);
                }
            }
        }
        advance();
    }

    @Override
    protected void subscribe(Subscription subscription) {
        var monitor = new PvaMonitor(subscription, circuit, serverId);
        monitors.add(monitor);
        monitor.start();
    }

    @Override
    protected void unsubscribe(Subscription subscription) {
        PvaMonitor monitor = monitorOf(subscription);
        if (monitor != null) {
            monitors.remove(monitor);
            monitor.cancel();
        }
    }

    @Override
    protected void drained(Subscription subscription) {
        PvaMonitor monitor = monitorOf(subscription);
        if (monitor != null) {
            monitor.acknowledge();
        }
    }

    private @Nullable PvaMonitor monitorOf(Subscription subscription) {
        return monitors.stream()
                .filter(monitor -> monitor.serves(subscription))
                .findAny()
                .orElse(null);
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
        var abandoned = List.copyOf(exchanges);
        queue.clear();
        exchanges.clear();
        monitors.forEach(PvaMonitor::forget);
        for (PvaClientRequest exchange : abandoned) {
            circuit.retire(exchange.id());
            exchange.finish(failure);
        }
        unsent.forEach(operation -> operation.finish(failure));
    }
}
