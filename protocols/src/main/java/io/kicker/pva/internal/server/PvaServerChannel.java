package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.network.ChannelUse;
import io.kicker.pva.shared.PvaCommand;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A channel that a client has open, with the operations on it. */
final class PvaServerChannel implements Channel.Listener {
    private final PvaServerCircuit session;
    private final String name;
    private final int clientId;
    private @Nullable Channel channel;
    private @Nullable PvaLayout layout;
    private @Nullable PvaOperation newest;

    /** Clients assume this until they are told otherwise. */
    private Rights announced = Rights.READ_WRITE;

    /** The server's number for it, once it is open. */
    int id;

    long reads;
    long writes;
    long updates;

    PvaServerChannel(PvaServerCircuit session, String name, int clientId) {

        this.session = session;
        this.name = name;
        this.clientId = clientId;
    }

    void attach(Channel opened) {
        channel = opened;
        Description description = opened.describe();
        layout = description.isPlain() ? PlainLayout.of(description) : new StructureLayout(description.normativeType());
    }

    String name() {
        return name;
    }

    int clientId() {
        return clientId;
    }

    Channel channel() {
        return Objects.requireNonNull(channel);
    }

    PvaLayout layout() {
        return Objects.requireNonNull(layout);
    }

    void add(PvaOperation operation) {
        operation.older = newest;
        if (newest != null) {
            newest.newer = operation;
        }
        newest = operation;
    }

    void remove(PvaOperation operation) {
        if (operation.older != null) {
            operation.older.newer = operation.newer;
        }
        if (operation.newer != null) {
            operation.newer.older = operation.older;
        } else {
            newest = operation.older;
        }
        operation.older = null;
        operation.newer = null;
    }

    ChannelUse use() {
        int subscriptions = 0;
        for (PvaOperation operation = newest; operation != null; operation = operation.older) {
            subscriptions += operation instanceof PvaServerMonitor ? 1 : 0;
        }
        return new ChannelUse(name, subscriptions, reads, writes, updates);
    }

    void announceRights() {
        Rights rights = channel().rights();
        if (rights != announced) {
            announced = rights;
            int bits = (rights.canWrite() ? PvaCommand.Access.PUT | PvaCommand.Access.PUT_GET : 0)
                    | (rights.canRead() ? PvaCommand.Access.RPC : 0);
            session.writer()
                    .begin(PvaCommand.ACL_CHANGE)
                    .writeInt(clientId)
                    .writeByte(bits)
                    .end();
        }
    }

    @Override
    public void rightsChanged() {
        session.execute(() -> {
            if (channel != null) {
                announceRights();
                for (PvaOperation operation = newest; operation != null; ) {
                    PvaOperation older = operation.older;
                    operation.rightsChanged();
                    operation = older;
                }
            }
        });
    }

    @Override
    public void removed() {
        session.execute(() -> {
            if (channel != null) {
                session.pendingUpdates().drain();
                session.drop(this);
            }
        });
    }

    void close() {
        while (newest != null) {
            session.operations().close(newest);
        }
        Channel open = channel;
        channel = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (RuntimeException | Error e) {
            PvaFailures.report(e);
        }
    }
}
