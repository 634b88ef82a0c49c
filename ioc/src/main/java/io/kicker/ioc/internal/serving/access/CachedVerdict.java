package io.kicker.ioc.internal.serving.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one query, shared by all the open channels that it covers. They are linked through fields of
 * their own, which costs each no further object. The {@link VerdictCache}'s lock guards all but the reading of the verdict.
 */
final class CachedVerdict {
    final AccessQuery query;
    volatile Verdict verdict;
    private @Nullable GuardedChannel first;
    private int size;

    CachedVerdict(AccessQuery query, Verdict verdict) {
        this.query = query;
        this.verdict = verdict;
    }

    int size() {
        return size;
    }

    void add(GuardedChannel channel) {
        channel.next = first;
        if (first != null) {
            first.previous = channel;
        }
        first = channel;
        size++;
    }

    void remove(GuardedChannel channel) {
        if (channel.next != null) {
            channel.next.previous = channel.previous;
        }
        if (channel.previous != null) {
            channel.previous.next = channel.next;
        } else {
            first = channel.next;
        }
        channel.next = null;
        channel.previous = null;
        size--;
    }

    void addChannelsTo(List<GuardedChannel> list) {
        for (GuardedChannel channel = first; channel != null; channel = channel.next) {
            list.add(channel);
        }
    }
}
