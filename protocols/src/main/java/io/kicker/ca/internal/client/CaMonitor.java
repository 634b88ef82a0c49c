package io.kicker.ca.internal.client;

import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaHeader;
import io.kicker.ca.shared.CaMessages;
import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import io.kicker.client.internal.Subscription;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** A subscription to a channel's values, with a second one to its metadata if that is needed. */
final class CaMonitor implements CaCircuit.Requester, Subscription.SessionMonitor {
    private final Subscription subscription;
    private final CaCircuit circuit;
    private final NativeForms.Layout layout;
    private final int serverId;
    private final int count;
    private int valuesId;
    private int metadataId;
    private @Nullable Metadata metadata;
    private Reading.@Nullable Plain last;

    CaMonitor(Subscription subscription, CaCircuit circuit, NativeForms.Layout layout, int serverId, int count) {
        this.subscription = subscription;
        this.circuit = circuit;
        this.layout = layout;
        this.serverId = serverId;
        this.count = count;
    }

    void start(boolean withMetadata) {
        if (withMetadata) {
            metadata = Metadata.NONE;
            metadataId = circuit.requests().add(this);
            // The read puts the metadata ahead of the first value, whatever order a server sends its events in.
            circuit.send(CaCommand.READ_NOTIFY, layout.described().code(), 1, serverId, metadataId);
            CaMessages.writeSubscribe(
                    circuit.buffer(CaCircuit.ROOM), layout.described(), 1, serverId, metadataId, Events.PROPERTY);
        }
        valuesId = circuit.requests().add(this);
        int events = subscription.parameters().request().events();
        CaMessages.writeSubscribe(circuit.buffer(CaCircuit.ROOM), layout.timed(), count, serverId, valuesId, events);
    }

    @Override
    public void replied(ByteBuf message, CaHeader header) {
        if (header.payloadSize() == 0) {
            return;
        }
        if (header.parameter2() == valuesId) {
            post(circuit.readValue(message, layout, metadata));
            return;
        }
        Metadata fresh = circuit.readMetadata(message, layout);
        if (last != null && !fresh.equals(metadata)) {
            post(last.with(fresh));
        }
        metadata = fresh;
    }

    private void post(Reading.Plain reading) {
        last = metadata == null ? null : reading;
        subscription.listenerQueue().post(reading);
    }

    @Override
    public void failed(int requestId, Failure failure) {
        if (requestId == valuesId) {
            last = null;
            subscription.listenerQueue().post(failure);
        }
    }

    @Override
    public void cancel() {
        if (metadataId != 0) {
            circuit.send(CaCommand.EVENT_CANCEL, layout.described().code(), 1, serverId, metadataId);
        }
        circuit.send(CaCommand.EVENT_CANCEL, layout.timed().code(), count, serverId, valuesId);
        forget();
    }

    @Override
    public void forget() {
        circuit.requests().remove(metadataId);
        circuit.requests().remove(valuesId);
    }
}
