package io.kicker.ca.internal.client;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.channel.Failure;
import io.kicker.channel.Rights;
import io.kicker.client.internal.ChannelOperation;
import io.kicker.client.internal.ChannelSession;
import io.kicker.client.internal.ChannelType;
import io.kicker.client.internal.OperationKind;
import io.kicker.client.internal.OperationOptions;
import io.kicker.client.internal.RemoteChannel;
import io.kicker.client.internal.Subscription;
import io.kicker.pvdata.Metadata;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One channel on a Channel Access circuit. */
final class CaSession extends ChannelSession {
    /** EGU, the shortest text field of Base's records, holds this many bytes. */
    private static final int TEXT_THAT_FITS = 15;

    private final CaCircuit circuit;

    private @Nullable ArrayDeque<ChannelOperation> held;
    private NativeForms.@Nullable Layout layout;
    private Rights rights = Rights.READ_WRITE;
    private Metadata metadata = Metadata.NONE;
    private int serverId;
    private int capacity;

    /** The newest unanswered request, or 0. The circuit's table holds them, so a channel needs no queue of its own. */
    private int newestId;

    /** The unanswered put with completion, or 0. A second one would stall the whole circuit in Base's server. */
    private int completionId;

    CaSession(RemoteChannel channel, CaCircuit circuit) {
        super(channel, circuit);
        this.circuit = circuit;
    }

    @Override
    protected void create() {
        CaMessages.writeCreateChannel(circuit.buffer(CaCircuit.ROOM), channel.name(), clientId());
    }

    void created(int id, NativeForms.Layout nativeLayout, int elements) {
        if (layout == null) {
            serverId = id;
            layout = nativeLayout;
            capacity = elements;
            channel.setDescription(NativeForms.describe(nativeLayout.element(), elements));
            channel.connected(circuit.endpoint(rights));
        }
    }

    void setRights(int bits) {
        // Rights has no word for write-only. The server still refuses the reads.
        rights = (bits & 2) != 0 ? Rights.READ_WRITE : (bits & 1) != 0 ? Rights.READ : Rights.NONE;
        channel.rightsChanged(rights);
    }

    private NativeForms.Layout layout() {
        return Objects.requireNonNull(layout);
    }

    @Override
    protected void start(ChannelOperation operation) {
        if (held == null && !mustWait(operation)) {
            send(operation);
        } else {
            held = held == null ? new ArrayDeque<>() : held;
            held.add(operation);
        }
    }

    private boolean mustWait(ChannelOperation operation) {
        return completionId != 0
                && operation.action() == OperationKind.PUT
                && operation.parameters().request().blocks();
    }

    private void sendHeld() {
        while (held != null && (held.isEmpty() || !mustWait(held.element()))) {
            ChannelOperation next = held.poll();
            held = held.isEmpty() ? null : held;
            if (next != null) {
                send(next);
            }
        }
    }

    private void send(ChannelOperation operation) {
        switch (operation.action()) {
            case GET -> read(operation);
            case PUT -> write(operation);
            case INFO -> operation.finish(new ChannelType(circuit.endpoint(rights), layout().full(), capacity, true));
            case CALL -> operation.finish(Failure.invalid("Channel Access has no calls; put pva:// before the name"));
            default -> operation.emulate();
        }
    }

    private boolean needsMetadata(OperationOptions parameters) {
        return layout().isEnum()
                || (parameters.metadata() && layout().described().hasMetadata());
    }

    private int register(ChannelOperation operation) {
        var request = new CaRequest(operation);
        request.older = find(newestId);
        if (request.older != null) {
            request.older.newer = request;
        }
        newestId = circuit.requests().add(request);
        operation.setWireId(newestId);
        return newestId;
    }

    private void unregister(CaRequest request) {
        circuit.requests().remove(request.id());
        if (request.older != null) {
            request.older.newer = request.newer;
        }
        if (request.newer != null) {
            request.newer.older = request.older;
        } else {
            newestId = request.older == null ? 0 : request.older.id();
        }
    }

    private @Nullable CaRequest find(int id) {
        return id != 0 && circuit.requests().get(id) instanceof CaRequest request ? request : null;
    }

    private void read(ChannelOperation operation) {
        int id = register(operation);
        // No one type has both the time and the metadata. The two replies are told apart by their types.
        if (needsMetadata(operation.parameters())) {
            circuit.send(CaCommand.READ_NOTIFY, layout().described().code(), 1, serverId, id);
        }
        circuit.send(CaCommand.READ_NOTIFY, layout().timed().code(), circuit.countFor(capacity), serverId, id);
    }

    private void write(ChannelOperation operation) {
        CaPut put;
        try {
            put = CaPut.of(operation.argument(), layout(), capacity);
        } catch (IllegalArgumentException e) {
            operation.finish(Failure.invalid(Failure.describe(e)));
            return;
        }
        int id = register(operation);
        if (mayBeCut(put) && operation.parameters().whole()) {
            Objects.requireNonNull(find(id)).unchecked = put.sample().getString();
        }
        if (operation.parameters().request().blocks()) {
            completionId = id;
            put.write(circuit, CaCommand.WRITE_NOTIFY, serverId, id);
        } else {
            // A WRITE is answered only if it fails, so success is an echo with no error before it.
            put.write(circuit, CaCommand.WRITE, serverId, id);
            circuit.afterEcho(() -> {
                CaRequest unrefused = find(id);
                if (unrefused != null) {
                    written(unrefused);
                }
            });
        }
    }

    /** Channel Access does not tell that a field holds less than a string, and servers cut it without a word. */
    private boolean mayBeCut(CaPut put) {
        return layout().element() == DbfType.STRING
                && !layout().isArray()
                && channel.name().contains(".")
                && ByteBufUtil.utf8Bytes(put.sample().getString()) > TEXT_THAT_FITS;
    }

    private void written(CaRequest request) {
        if (request.unchecked == null) {
            finish(request, ChannelOperation.DONE);
        } else {
            circuit.send(CaCommand.READ_NOTIFY, layout().timed().code(), 1, serverId, request.id());
        }
    }

    /** Any other difference is the work of processing, or of a later put. */
    private static Object compare(String sent, String held) {
        int bytes = ByteBufUtil.utf8Bytes(held);
        // A cut between characters may leave up to three bytes free.
        boolean cut = bytes >= TEXT_THAT_FITS - 3 && held.length() < sent.length() && sent.startsWith(held);
        return cut ? Failure.partial("value was cut to " + bytes + " bytes") : ChannelOperation.DONE;
    }

    private void finish(CaRequest request, Object outcome) {
        unregister(request);
        if (request.id() == completionId) {
            completionId = 0;
            sendHeld();
        }
        request.operation.finish(outcome);
    }

    @Override
    protected void withdraw(ChannelOperation operation) {
        CaRequest request = find(operation.wireId());
        if (request != null) {
            if (request.id() != completionId) {
                unregister(request);
            }
        } else if (held != null && held.remove(operation)) {
            sendHeld();
        }
    }

    @Override
    protected CaMonitor subscribe(Subscription subscription) {
        var monitor = new CaMonitor(subscription, circuit, layout(), serverId, circuit.countFor(capacity));

        monitor.start(needsMetadata(subscription.parameters()));
        return monitor;
    }

    @Override
    protected void destroy() {
        if (layout != null) {
            circuit.send(CaCommand.CLEAR_CHANNEL, 0, 0, serverId, clientId());
        }
    }

    @Override
    protected void abort(Failure failure) {
        var unfinished = held == null ? new ArrayDeque<ChannelOperation>() : held;
        for (CaRequest request = find(newestId); request != null; request = find(newestId)) {
            unregister(request);
            unfinished.addFirst(request.operation);
        }

        held = null;
        unfinished.forEach(operation -> operation.finish(failure));
    }

    /** A read or write that has been sent, linked with the other unanswered ones of the channel. */
    private final class CaRequest implements CaCircuit.Requester {
        private final ChannelOperation operation;
        private @Nullable CaRequest older;
        private @Nullable CaRequest newer;

        /** The text of a put that is to be read back. */
        private @Nullable String unchecked;

        CaRequest(ChannelOperation operation) {
            this.operation = operation;
        }

        int id() {
            return operation.wireId();
        }

        @Override
        public void replied(ByteBuf message, CaHeader header) {
            if (header.command() == CaCommand.WRITE_NOTIFY) {
                written(this);
            } else if (unchecked != null) {
                Object stored = circuit.readValue(message, layout(), null).value();
                finish(this, compare(unchecked, stored.toString()));
            } else if (header.dataType() == layout().described().code()) {
                metadata = circuit.readMetadata(message, layout());
            } else {
                boolean described = needsMetadata(operation.parameters());
                finish(this, circuit.readValue(message, layout(), described ? metadata : null));
            }
        }

        @Override
        public void failed(int requestId, Failure failure) {
            boolean label = layout().isEnum() && operation.argument() instanceof String;
            String advice = "; check that the text is one of its labels";
            finish(this, label ? new Failure(failure.kind(), failure.text() + advice) : failure);
        }
    }
}
