package io.kicker.ca.internal.server;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Failure;
import io.kicker.channel.Rights;
import io.kicker.channel.Source;
import io.kicker.network.ChannelUse;
import io.kicker.pvdata.ScalarType;
import io.kicker.text.Printable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A channel that a client has open, with its subscriptions. Only the listener's methods are for other threads. */
final class CaServerChannel implements Channel.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(CaServerChannel.class);

    /** About what a subscription takes, with one waiting update. */
    private static final int BYTES_PER_MONITOR = 400;

    private final CaServerCircuit circuit;
    private final String name;
    private final int clientId;
    private int serverId;

    @SuppressWarnings("NullAway.Init") // the source needs this listener before it gives the channel
    private Channel channel;

    private int capacity;
    private boolean enumerated;
    private Rights announced = Rights.NONE;
    private @Nullable Map<Integer, CaServerMonitor> monitors;
    private boolean closed;

    /**
     * What waits behind an unfinished WRITE_NOTIFY; null while there is none. It has no getter, since the JIT would not
     * inline one while its class is not loaded.
     */
    CaOperations.@Nullable Backlog backlog;

    long reads;
    long writes;
    long updates;

    CaServerChannel(CaServerCircuit circuit, String name, int clientId) {
        this.circuit = circuit;
        this.name = name;
        this.clientId = clientId;
    }

    /** Opens the channel; false if there is none, or if it has no value that Channel Access can carry. */
    boolean open(Source source, Caller caller) {
        Channel opened = null;
        try {
            opened = source.open(name, caller, this);
            Channel plain = opened == null || opened.describe().isPlain() ? opened : ValueField.of(opened);
            if (plain != null) {
                channel = plain;
                capacity = plain.describe().capacity();
                enumerated = plain.describe().kind() == Description.Kind.ENUM;
                return true;
            }
        } catch (RuntimeException | Error e) {
            explain(e);
        }
        closed = true;
        if (opened != null) {
            release(opened);
        }
        return false;
    }

    /** Tells the client that the channel is connected. */
    void announce() {
        var type = enumerated
                ? DbfType.ENUM
                : DbfType.serving((ScalarType) channel.describe().type());
        announce(channel.rights());
        circuit.replies().header(CaCommand.CREATE_CHAN, type.code(), capacity, clientId, serverId);
    }

    private void announce(Rights rights) {
        announced = rights;
        CaMessages.writeRights(circuit.out(CaHeader.SIZE), clientId, rights);
    }

    void subscribe(CaHeader request, int mask) {
        DbrType type = CaOperations.typeOf(request);
        if (mask == 0) {
            refuse(request, Eca.BADMASK, Eca.describe(Eca.BADMASK));
            return;
        }
        circuit.beginRequest();
        circuit.takeRoom(BYTES_PER_MONITOR);
        circuit.traffic().subscriptions++;
        if (monitors == null) {
            monitors = new HashMap<>(2);
        }
        var monitor = new CaServerMonitor(circuit, this, request.copy(), type, mask);
        CaServerMonitor replaced = monitors.put(request.parameter2(), monitor);
        if (replaced != null) {
            end(replaced);
        }
        monitor.start();
    }

    void unsubscribe(CaHeader request) {
        CaServerMonitor monitor = monitors == null ? null : monitors.remove(request.parameter2());
        if (monitor == null) {
            refuse(request, Eca.BADMONID, Eca.describe(Eca.BADMONID));
        } else {
            end(monitor);
            circuit.replies().repeat(CaCommand.EVENT_ADD, request, serverId);
        }
    }

    private void end(CaServerMonitor monitor) {
        monitor.stop();
        circuit.endRequest();
        circuit.quota().giveBack(BYTES_PER_MONITOR);
        circuit.traffic().subscriptions--;
    }

    /** Answers a request with an ERROR. */
    void refuse(CaHeader request, int status, String reason) {
        circuit.replies().error(request, clientId, status, name + ": " + reason);
    }

    /** The text for the client. A failure that the channel did not intend is a fault, and so is logged too. */
    String explain(Throwable failure) {
        Throwable cause = Failure.cause(failure);
        if (cause instanceof ChannelException) {
            return String.valueOf(cause.getMessage());
        }
        LOG.warn("{} failed: {}", Printable.quote(name), Printable.of(cause));
        LOG.debug("The channel failed", cause);
        return cause.toString();
    }

    @Override
    public void rightsChanged() {
        circuit.execute(() -> {
            if (closed) {
                return;
            }
            Rights rights = channel.rights();
            if (rights != announced) {
                announce(rights);
            }
            if (monitors != null) {
                monitors.values().forEach(CaServerMonitor::followRights);
            }
        });
    }

    @Override
    public void removed() {
        circuit.execute(() -> {
            if (!closed) {
                circuit.replies().header(CaCommand.SERVER_DISCONN, 0, 0, clientId, 0);
                circuit.close(this);
            }
        });
    }

    void close() {
        closed = true;
        if (monitors != null) {
            monitors.values().forEach(this::end);
        }
        release(channel);
    }

    /** One channel's fault must not keep the circuit's others open. */
    void release(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            explain(e);
        }
    }

    ChannelUse use() {
        return new ChannelUse(name, monitors == null ? 0 : monitors.size(), reads, writes, updates);
    }

    boolean isClosed() {
        return closed;
    }

    Channel channel() {
        return channel;
    }

    String name() {
        return name;
    }

    int clientId() {
        return clientId;
    }

    int serverId() {
        return serverId;
    }

    void setServerId(int id) {
        serverId = id;
    }

    int capacity() {
        return capacity;
    }

    boolean isEnum() {
        return enumerated;
    }
}
