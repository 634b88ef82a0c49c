package io.kicker.ioc.internal.serving.group;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.LoggedActions;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One mapping of an open group, with the channel through which the caller reaches its field. */
final class GroupMember {
    private static final Request STORE_ONLY = Request.DEFAULT.withOption("process", "false");

    final GroupMapping mapping;
    final Channel channel;

    private final FieldAddress address;
    /** It is never closed, so processing that waits for an active record is not undone if the client leaves. */
    private final FieldWriter processor;

    private final List<MemberPart> parts;
    private final int[] offsets;
    private final @Nullable FieldPath valuePlace;

    GroupMember(GroupMapping mapping, Channel channel, FieldAddress address, StructureType whole) {
        this.mapping = mapping;
        this.channel = channel;
        this.address = address;
        processor = new FieldWriter(address);
        parts = MemberPart.of(mapping, channel.describe());
        offsets = parts.stream()
                .mapToInt(part -> whole.offset(part.place().markedPath()))
                .toArray();
        valuePlace = MemberPart.valuePlace(mapping, channel.describe());
    }

    /** Copies into the group's value what some events change, or everything for {@link Events#ALL}, and marks it. */
    Structure copy(Sample from, int events, Structure into, BitSet marks) {
        Structure whole = into;
        for (int i = 0; i < parts.size(); i++) {
            MemberPart part = parts.get(i);
            boolean wanted = events == Events.ALL || (events & part.events()) != 0;
            Object value = wanted ? part.source().apply(from, channel) : null;
            if (value != null) {
                whole = part.place().set(whole, value);
                marks.set(offsets[i]);
            }
        }
        return whole;
    }

    /** As {@link #copy}, from the field as it is now. */
    Structure read(int events, Structure into, BitSet marks) {
        if (parts.isEmpty()) {
            return into;
        }
        var sample = new Sample();
        channel.read(sample);
        return copy(sample, events, into, marks);
    }

    /** What a put to the group has for this field; null if it has nothing, or the field has no put order. */
    @Nullable
    Sample valueIn(Sample put) {
        if (valuePlace == null
                || mapping.putOrder == null
                || !put.changes().touches(put.getStructure().type(), valuePlace.markedPath())) {
            return null;
        }
        Object value = valuePlace.get(put.getStructure());
        if (value == null || value.equals(Any.EMPTY)) {
            return null;
        }
        var sample = new Sample();
        try {
            if (!sample.setValue(value).isStructure()) {
                return sample;
            }
        } catch (IllegalArgumentException e) {
            throw new ChannelException(mapping.name + ": " + e.getMessage(), e);
        }
        throw new ChannelException(mapping.name + " cannot take a structure");
    }

    void checkEnabled() {
        processor.checkEnabled();
    }

    void checkWritable() {
        if (!channel.rights().canWrite()) {
            throw new ChannelException("no write access to " + mapping.channel);
        } else if (address.field() instanceof LinkField) {
            throw new ChannelException(mapping.channel + " is a link, which cannot be changed through a group");
        }
    }

    /** The path by which a put marks the value; null if the mapping shows none. */
    @Nullable
    String valuePath() {
        return valuePlace == null ? null : valuePlace.markedPath();
    }

    /** Stores at once, even in an active record and even if the request blocks, which keeps the group's put atomic. */
    CompletionStage<Void> put(Sample value, Request request) {
        RecordView record = address.owner();
        if (!request.blocks() || address.field() == record.type().common().proc) {
            return channel.put(value, request);
        }
        LockSet held = record.lock();
        try {
            channel.put(value, STORE_ONLY);
            return processor.processes(request.processing()) ? processor.process() : Channel.DONE;
        } finally {
            held.release();
        }
    }

    CompletionStage<Void> process(Request request) {
        Consumer<String> failed = channel.logAction("process");
        if (request.blocks()) {
            return LoggedActions.watch(failed, processor::process);
        }
        address.owner().processWhenFree();
        return Channel.DONE;
    }
}
