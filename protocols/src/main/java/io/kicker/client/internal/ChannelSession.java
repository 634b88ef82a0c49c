package io.kicker.client.internal;

import io.kicker.channel.Failure;

/** A protocol's side of one channel, from the request to create it until it is lost or closed. */
public abstract class ChannelSession {
    protected final RemoteChannel channel;
    private final ClientCircuit<?> circuit;
    private int clientId;

    /** How many of its operations wait in the circuit's {@link PutThrottle}. */
    int throttled;

    /** Whether the last round of the circuit's channels found that the server had not yet created it. */
    boolean overdue;

    protected ChannelSession(RemoteChannel channel, ClientCircuit<?> circuit) {
        this.channel = channel;
        this.circuit = circuit;
    }

    /** The number that stands for the channel in the server's messages. */
    public final int clientId() {
        return clientId;
    }

    final void setClientId(int id) {
        clientId = id;
    }

    final ClientCircuit<?> circuit() {
        return circuit;
    }

    /** Whether it has been neither lost nor closed. */
    final boolean isCurrent() {
        return equals(circuit.session(clientId));
    }

    /** Asks the server for the channel. */
    protected abstract void create();

    /** Sends an operation, after all that were started before it. */
    protected abstract void start(ChannelOperation operation);

    /** Forgets an operation that nobody waits for any more. */
    protected abstract void withdraw(ChannelOperation operation);

    protected abstract Subscription.SessionMonitor subscribe(Subscription subscription);

    /** Tells the server that the channel is no longer needed, if it has been created. */
    protected abstract void destroy();

    /** Fails all that is under way, and lets go of it. */
    protected abstract void abort(Failure failure);

    /** The server has refused or dropped the channel. */
    public final void dropped(String what) {
        circuit.forget(this);
        channel.lost(circuit + " " + what);
    }

    final void close() {
        circuit.forget(this);
        destroy();
        abort(Failure.CLOSED);
    }
}
