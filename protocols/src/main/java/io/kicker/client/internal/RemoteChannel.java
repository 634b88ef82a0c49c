package io.kicker.client.internal;

import io.kicker.channel.Description;
import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.channel.Rights;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One PV, shared by all who use its name. It searches, connects, and starts over whenever the connection is lost. */
public final class RemoteChannel implements SearchedName {
    private static final long HEAD_START_MILLIS = 50;

    /** A connection that ends sooner counts as a failed attempt, so that a server that hangs up is not hammered. */
    private static final long STABLE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final ClientContext context;
    private final ChannelName key;
    private final ChannelSearch search = new ChannelSearch();
    private int id;
    private @Nullable Protocol protocol;

    /** Which is waited for when both are searched. One that answers and then cannot be connected loses its turn. */
    private Protocol preferred = Protocol.PVA;

    private boolean opened;
    private @Nullable ChannelSession session;
    private volatile @Nullable Endpoint endpoint;
    private volatile @Nullable Description description;
    private @Nullable ArrayDeque<ChannelOperation> waiting;
    private List<Subscription> subscriptions = List.of();
    private @Nullable RemoteChannel processField;
    private @Nullable String problem;
    private boolean wasConnected;
    private long connectedAt;
    private int failedAttempts;

    /** Guarded by the context's table of channels. */
    int users;

    long releasedAt = System.nanoTime();

    RemoteChannel(ClientContext context, ChannelName key) {
        this.context = context;
        this.key = key;
        protocol = key.protocol();
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String name() {
        return key.name();
    }

    ChannelName key() {
        return key;
    }

    /** Null unless it is connected. Any thread may ask. */
    public @Nullable Endpoint endpoint() {
        return endpoint;
    }

    /** What the PV held when it was last connected; null if the server has not said. Any thread may ask. */
    @Nullable
    Description description() {
        return description;
    }

    public void setDescription(@Nullable Description value) {
        description = value;
    }

    void open() {
        if (!opened && key.fault() == null) {
            opened = true;
            id = context.enrol(this);
            findServer();
        }
    }

    private void findServer() {
        InetSocketAddress fixed = key.server();
        if (fixed != null) {
            later(
                    failedAttempts == 0 ? 0 : 1000,
                    () -> connect(context.protocol(Objects.requireNonNull(protocol)), fixed));
        } else {
            search.start(context, this, protocol, failedAttempts, wasConnected);
        }
    }

    /** A server has answered a search. */
    void found(ProtocolClient client, SearchReply answer) {
        if (!search.accept(client, name(), answer)) {
            return;
        }
        if (search.awaits(preferred)) {
            later(HEAD_START_MILLIS, () -> connect(client, answer.server()));
        } else {
            connect(client, answer.server());
        }
    }

    private void later(long millis, Runnable action) {
        var unused = context.loop().schedule(action, millis, TimeUnit.MILLISECONDS);
    }

    private void connect(ProtocolClient client, InetSocketAddress server) {
        if (!opened || session != null) {
            return;
        }
        search.stop();
        preferred = client.protocol() == Protocol.CA ? Protocol.PVA : Protocol.CA;
        if (client.isInBounds(server)) {
            session = client.open(this, server);
        } else {
            lost(Endpoint.text(server)
                    + (server.isUnresolved()
                            ? " is not a known host"
                            : " is not on loopback, and the network is " + context.network()));
        }
    }

    boolean isOpen() {
        return opened;
    }

    /** The server has created the channel. */
    public void connected(Endpoint where) {
        endpoint = where;
        protocol = where.protocol();
        wasConnected = true;
        connectedAt = System.nanoTime();
        problem = null;
        subscriptions.forEach(this::activate);
        ArrayDeque<ChannelOperation> ready = waiting;
        waiting = null;
        if (ready != null) {
            ready.forEach(this::start);
        }
    }

    public void rightsChanged(Rights rights) {
        Endpoint before = endpoint;
        ChannelSession present = session;
        if (before != null && present != null) {
            // A monitor that the server refused or ended may be allowed now.
            subscriptions.forEach(each -> each.start(present));
        }
        if (before != null && before.rights() != rights) {
            endpoint = new Endpoint(before.protocol(), before.server(), rights);
            for (Subscription subscription : subscriptions) {
                if (!subscription.wantsValues()) {
                    subscription.listenerQueue().post(ListenerQueue.Notice.STATE_CHANGED);
                }
            }
        }
    }

    /** The session has ended, or never began. */
    public void lost(String why) {
        ChannelSession old = session;
        boolean wasUp = endpoint != null;
        session = null;
        endpoint = null;
        problem = why;
        failedAttempts = wasUp && System.nanoTime() - connectedAt > STABLE_NANOS ? 0 : failedAttempts + 1;
        if (wasUp) {
            for (Subscription each : subscriptions) {
                each.stop(Subscription.SessionMonitor::forget);
                each.listenerQueue()
                        .post(
                                each.wantsValues()
                                        ? ListenerQueue.Notice.DISCONNECTED
                                        : ListenerQueue.Notice.STATE_CHANGED);
            }
        }
        if (old != null) {
            old.abort(new Failure(
                    Failure.Kind.DISCONNECTED, why + ", with no answer; a write may have happened all the same"));
        }
        if (key.server() != null) {
            // With a server that was named, there is no other to wait for.
            failWaiting(why);
        }
        if (opened && !context.discardIfUnused(this)) {
            findServer();
        }
    }

    private void failWaiting(String why) {
        ArrayDeque<ChannelOperation> failed = waiting;
        waiting = null;
        if (failed != null) {
            failed.forEach(operation -> operation.finish(new Failure(Failure.Kind.NOT_CONNECTED, why)));
        }
    }

    void start(ChannelOperation operation) {
        Endpoint where = endpoint;
        if (where == null || session == null) {
            await(operation);
        } else if (operation.action() == OperationKind.CONNECT) {
            operation.finish(ChannelOperation.DONE);
        } else if (!permits(where.rights(), operation.action())) {
            String right = operation.action().writes() ? "write" : "read";
            operation.finish(new Failure(
                    Failure.Kind.DENIED,
                    where + " gives user \"" + context.user() + "\" no " + right + " access; check its access rules"));
        } else if (key.isSlice()
                && operation.action().puts()
                && operation.parameters().whole()) {
            operation.finish(
                    Failure.invalid("a put to a slice would replace the whole array; put to the field itself"));
        } else if (operation.action() != OperationKind.GET && session.circuit().isCongested()) {
            operation.finish(new Failure(
                    Failure.Kind.NOT_CONNECTED,
                    where + " has not yet taken what was sent before; check that it is not frozen"));
        } else {
            session.circuit().start(session, operation);
        }
    }

    private static boolean permits(Rights rights, OperationKind action) {
        return action == OperationKind.INFO || (action.writes() ? rights.canWrite() : rights.canRead());
    }

    private void await(ChannelOperation operation) {
        open();
        String fault = key.fault();
        if (fault != null) {
            operation.finish(Failure.invalid(fault));
        } else if (!operation.parameters().awaitsConnection()) {
            operation.finish(new Failure(
                    Failure.Kind.NOT_CONNECTED, problem == null ? "not connected" : "not connected: " + problem));
        } else {
            if (waiting == null) {
                waiting = new ArrayDeque<>(1);
            }
            waiting.add(operation);
            search.hurry();
        }
    }

    void withdraw(ChannelOperation operation) {
        if ((waiting == null || !waiting.remove(operation)) && session != null) {
            session.withdraw(operation);
        }
    }

    Failure explainTimeout(ChannelOperation operation) {
        String within = " within " + Durations.text(operation.parameters().timeout());
        Endpoint where = endpoint;
        if (where != null) {
            String advice = operation.action().writes()
                    ? "; it may still act. Allow more time if the record is slow to process"
                    : "; check that it is not frozen or overloaded, or allow more time";
            return new Failure(Failure.Kind.TIMEOUT, "no answer from " + where + within + advice);
        }
        String text;
        if (problem != null) {
            text = "not connected" + within + ": " + problem + ". Check that the IOC is running, and any firewall";
        } else if (session != null) {
            text = "not connected" + within + ": " + session.circuit()
                    + " has not opened the channel. Check that it is not frozen, and any firewall";
        } else {
            text = "not found" + within + ". " + context.explainSearch(protocol);
        }
        return new Failure(Failure.Kind.NOT_CONNECTED, text);
    }

    void add(Subscription subscription) {
        String fault = key.fault();
        if (fault != null) {
            subscription.listenerQueue().post(Failure.invalid(fault));
            return;
        }
        // Copied on change, so that it can be walked while listeners come and go. Most channels have one or none.
        var more = new ArrayList<>(subscriptions);
        more.add(subscription);
        subscriptions = List.copyOf(more);
        open();
        activate(subscription);
    }

    private void activate(Subscription subscription) {
        if (endpoint != null && session != null) {
            if (subscription.wantsValues()) {
                subscription.start(session);
            } else {
                subscription.listenerQueue().post(ListenerQueue.Notice.STATE_CHANGED);
            }
        }
    }

    void remove(Subscription subscription) {
        subscriptions =
                subscriptions.stream().filter(other -> other != subscription).toList();
        subscription.stop(Subscription.SessionMonitor::cancel);
    }

    /** The PROC field of the same record. */
    RemoteChannel processField() {
        if (processField == null) {
            int dot = name().indexOf('.');
            String field = (dot < 0 ? name() : name().substring(0, dot)) + ".PROC";
            processField = field.equals(name()) ? this : context.acquire(new ChannelName(field, protocol, null));
        }
        return processField;
    }

    void close() {
        opened = false;
        failWaiting(Failure.CLOSED.text());
        search.stop();
        if (session != null) {
            session.close();
        }
        session = null;
        endpoint = null;
        if (processField != null && processField != this) {
            context.release(processField);
        }
    }
}
