package io.kicker.ioc.internal.serving.group;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** One caller's access to a group. It can be read if all its members can, and a put needs the right to each that it writes. */
final class GroupChannel implements Channel {
    private static final String ATOMIC = GroupType.OPTIONS + ".atomic";
    private static final String QUEUE_SIZE = GroupType.OPTIONS + ".queueSize";

    /** What QSRV 2 reports if the client names no size. The server's queue is no shorter. */
    private static final int USUAL_QUEUE_SIZE = 4;

    private final Group group;
    private final List<GroupMember> members = new ArrayList<>();
    private final Description description;

    /** The constants, and nothing else. */
    private final Structure blank;

    private volatile boolean readsAtomically;

    GroupChannel(Group group, Map<GroupMapping, Channel> channels) {
        this.group = group;
        readsAtomically = group.atomic;
        var shape = new GroupType(group.id);
        for (GroupMapping mapping : group.mappings) {
            Channel channel = channels.get(mapping);
            shape.add(mapping, channel == null ? null : channel.describe());
        }
        StructureType type = shape.toType();
        description = Description.structure(type, 1, "group");
        Structure value = type.defaultValue();
        for (GroupMapping mapping : group.mappings) {
            Channel channel = channels.get(mapping);
            if (channel != null) {
                members.add(new GroupMember(mapping, channel, group.field(mapping), type));
            } else if (mapping.type == GroupMapping.Type.CONST) {
                value = FieldPath.parse(mapping.name).set(value, Objects.requireNonNull(mapping.constant));
            }
        }
        blank = value;
    }

    @Override
    public Description describe() {
        return description;
    }

    @Override
    public Rights rights() {
        boolean anyWritable = false;
        for (int i = 0; i < members.size(); i++) {
            GroupMember member = members.get(i);
            Rights rights = member.channel.rights();
            if (!rights.canRead() && member.mapping.type != GroupMapping.Type.PROC) {
                return Rights.NONE;
            }
            anyWritable |= rights.canWrite();
        }
        return anyWritable || members.isEmpty() ? Rights.READ_WRITE : Rights.READ;
    }

    @Override
    public CompletionStage<Void> refresh(Request request) {
        readsAtomically = isAtomic(request);
        return DONE;
    }

    @Override
    public void read(Sample into) {
        boolean atomic = readsAtomically;
        run(atomic, () -> into.setStructure(readAll().with(ATOMIC, atomic), ChangeSet.ALL));
    }

    private Structure readAll() {
        Structure value = blank;
        var marks = new BitSet();
        for (GroupMember member : members) {
            value = member.read(Events.ALL, value, marks);
        }
        return value;
    }

    @Override
    public Optional<String> wouldLose(Sample value) {
        var type = (StructureType) description.type();
        ChangeSet marked = value.changes().leaves(type);
        // Clients that put the whole structure do not mean its alarms, times and limits.
        var ignored = new LinkedHashSet<>(marked.equals(ChangeSet.ALL.leaves(type)) ? List.of() : marked.paths(type));
        var losses = new ArrayList<String>();
        for (GroupMember member : members) {
            String path = member.valuePath();
            Sample part = member.valueIn(value);
            if (part != null) {
                member.channel.wouldLose(part).ifPresent(loss -> losses.add(member.mapping.name + ": " + loss));
            } else if (path != null && marked.touches(type, path)) {
                ignored.add(path);
            }
        }
        members.stream()
                .filter(member -> member.mapping.putOrder != null)
                .map(GroupMember::valuePath)
                .forEach(ignored::remove);
        if (!ignored.isEmpty()) {
            losses.add(String.join(", ", ignored) + " cannot be written: only values that have a +putorder can be");
        }
        return losses.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", losses));
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        if (!value.isStructure()) {
            throw new ChannelException("a group takes a structure");
        }
        Map<GroupMember, Sample> writes = new HashMap<>();
        for (GroupMember member : members) {
            Sample part = member.valueIn(value);
            if (part != null) {
                writes.put(member, part);
            }
        }
        List<GroupMember> acting = members.stream()
                .filter(member -> writes.containsKey(member) || member.mapping.type == GroupMapping.Type.PROC)
                .toList();
        if (acting.isEmpty() && !value.changes().isEmpty()) {
            throw new ChannelException("nothing was written: only values that have a +putorder can be");
        }
        List<CompletableFuture<Void>> processing = new ArrayList<>();
        run(isAtomic(request), () -> {
            // Whatever can be foreseen refuses the put before any of it is done.
            members.forEach(GroupMember::checkEnabled);
            acting.forEach(GroupMember::checkWritable);
            for (GroupMember member : acting) {
                Sample part = writes.get(member);
                processing.add(
                        (part == null ? member.process(request) : member.put(part, request)).toCompletableFuture());
            }
        });
        return request.blocks() ? CompletableFuture.allOf(processing.toArray(CompletableFuture<?>[]::new)) : DONE;
    }

    /** Processes the records of the {@code proc} mappings. */
    @Override
    public CompletionStage<Void> process() {
        return put(new Sample().setStructure(blank, ChangeSet.NONE), Request.BLOCKING);
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        int queueSize = request.number("queueSize", USUAL_QUEUE_SIZE);
        var monitor = new GroupMonitor(group, members, subscriber);
        group.locked(() -> monitor.start(readAll().with(ATOMIC, true).with(QUEUE_SIZE, queueSize)));
        return monitor;
    }

    private boolean isAtomic(Request request) {
        return request.flag("atomic", group.atomic);
    }

    private void run(boolean atomic, Runnable work) {
        if (atomic) {
            group.locked(work);
        } else {
            work.run();
        }
    }

    @Override
    public void close() {
        members.forEach(member -> member.channel.close());
    }
}
