package io.kicker.ioc.internal.serving.group;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A subscription to a group, whose state is guarded by the group's lock.
 *
 * <p>A member's update triggers one of the group. That waits until the processing or put which caused it has ended, so
 * that the other members are never seen halfway through it.
 */
final class GroupMonitor implements Channel.Subscription {
    /** The most updates that wait for one spell of processing to end. With more, they are sent at once. */
    private static final int MOST_WAITING = 1000;

    private static final int STATE = Events.VALUE | Events.ALARM;

    private final Group group;
    private final List<GroupMember> members;
    private final Channel.Subscriber subscriber;
    private final List<Channel.Subscription> subscriptions = new ArrayList<>();
    private final Queue<Cause> waiting = new ArrayDeque<>();

    /** What the subscriber has been told; null before the start and after the end. */
    private @Nullable Structure told;

    private record Cause(GroupMember member, List<GroupMember> targets, Sample update) {}

    GroupMonitor(Group group, List<GroupMember> members, Channel.Subscriber subscriber) {
        this.group = group;
        this.members = members;
        this.subscriber = subscriber;
    }

    void start(Structure present) {
        boolean hasTriggers = group.mappings.stream().anyMatch(mapping -> !mapping.triggers.isEmpty());
        for (GroupMember member : members) {
            List<GroupMember> targets = hasTriggers ? targetsOf(member.mapping) : List.of(member);
            int changes = member.mapping.type == GroupMapping.Type.META ? Events.ALARM : STATE | Events.ARCHIVE;
            if (!targets.isEmpty()) {
                subscribe(member, changes, targets);
            }
            if (member.mapping.type == GroupMapping.Type.SCALAR) {
                subscribe(member, Events.PROPERTY, List.of(member));
            }
        }
        send(present, ChangeSet.ALL);
    }

    private List<GroupMember> targetsOf(GroupMapping mapping) {
        if (mapping.triggers.isEmpty()) {
            return List.of();
        }
        return mapping.triggers.contains("*")
                ? members
                : members.stream()
                        .filter(member -> mapping.triggers.contains(member.mapping.name))
                        .toList();
    }

    private void subscribe(GroupMember member, int events, List<GroupMember> targets) {
        subscriptions.add(member.channel.monitor(events, Request.DEFAULT, update -> {
            if (told == null) {
                return;
            }
            waiting.add(new Cause(member, targets, new Sample().copyFrom(update).setEvents(update.events() & events)));
            if (waiting.size() == 1) {
                group.whenSettled(this::sendWaiting);
            } else if (waiting.size() >= MOST_WAITING) {
                sendWaiting();
            }
        }));
    }

    private void sendWaiting() {
        try {
            for (Cause cause = waiting.poll(); cause != null && told != null; cause = waiting.poll()) {
                Structure value = told;
                var marks = new BitSet();
                for (GroupMember target : cause.targets()) {
                    value = target.equals(cause.member())
                            ? target.copy(cause.update(), cause.update().events(), value, marks)
                            : target.read(STATE, value, marks);
                }
                if (!marks.isEmpty()) {
                    send(value, ChangeSet.ofWords(marks.toLongArray()));
                }
            }
        } catch (ChannelException unreadable) {
            // The caller has just lost the right to a member, and the subscription is about to be ended.
            waiting.clear();
        } catch (RuntimeException e) {
            // The record that is being processed must not suffer for it.
            waiting.clear();
            LoggerFactory.getLogger(GroupMonitor.class).warn("A subscriber to a group failed", e);
        }
    }

    private void send(Structure value, ChangeSet changes) {
        told = value;
        subscriber.update(new Sample().setStructure(value, changes));
    }

    @Override
    public void close() {
        group.locked(() -> {
            told = null;
            waiting.clear();
            subscriptions.forEach(Channel.Subscription::close);
        });
    }
}
