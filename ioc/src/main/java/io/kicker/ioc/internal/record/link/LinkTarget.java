package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Channel;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.pvdata.Events;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One PV, as all the links that use it in the same way see it. They share a subscription and its last update. */
final class LinkTarget implements Channel.Listener {
    private final Key key;
    private final NavigableSet<PvLink> links =
            new ConcurrentSkipListSet<>(Comparator.comparing((PvLink link) -> !link.isAtomic())
                    .thenComparingInt(PvLink::order)
                    .thenComparingLong(PvLink::serial));
    private final AtomicInteger linkCount = new AtomicInteger();
    private final HeldWrites held = new HeldWrites();
    private volatile @Nullable LinkChannel channel;
    private volatile @Nullable LinkUpdate latest;
    private volatile int capacity;
    private boolean closed;

    /**
     * What links must have in common to share a target.
     *
     * @param reads whether they are input links; the others need no subscription
     * @param localOnly whether the PV must be in this IOC
     */
    record Key(String name, boolean overPva, boolean reads, int queueSize, boolean pipeline, boolean localOnly) {}

    LinkTarget(Key key) {
        this.key = key;
    }

    Key key() {
        return key;
    }

    HeldWrites held() {
        return held;
    }

    /** Null while the PV is not connected. For links that do not read, it tells only the type. */
    @Nullable
    LinkUpdate latest() {
        return latest;
    }

    @Nullable
    LinkChannel channel() {
        return channel;
    }

    int capacity() {
        return capacity;
    }

    int linkCount() {
        return linkCount.get();
    }

    void add(PvLink link) {
        if (link.isAtomic() && !links.isEmpty() && links.first().isAtomic()) {
            LockSet.join(links.first().owner(), link.owner());
        }
        if (links.add(link)) {
            linkCount.incrementAndGet();
        }
    }

    /** Says whether that was the last link. */
    boolean remove(PvLink link) {
        return links.remove(link) && linkCount.decrementAndGet() == 0;
    }

    /** Replaces the channel, and says whether the new one is still wanted. */
    boolean follow(@Nullable LinkChannel next) {
        LinkChannel old;
        boolean wanted;
        synchronized (this) {
            wanted = !closed;
            old = wanted ? channel : next;
            channel = wanted ? next : null;
            closed |= next == null;
        }
        if (old != null) {
            old.close();
        }
        return wanted;
    }

    void close() {
        follow(null);
    }

    void heard(LinkUpdate update, int elements) {
        capacity = elements;
        latest = update;
        // New units or limits are no reason to process.
        if (update.sample().events() != Events.PROPERTY) {
            tellLinks();
        }
    }

    @Override
    public void rightsChanged() {
        LinkChannel present = channel;
        if (present != null) {
            present.followConnection();
        }
    }

    void lost() {
        if (latest != null) {
            latest = null;
            tellLinks();
        }
    }

    private void tellLinks() {
        PvLink first = links.stream().findFirst().orElse(null);
        if (first != null && first.isAtomic()) {
            first.owner()
                    .locked(shared -> links.stream().takeWhile(PvLink::isAtomic).forEach(PvLink::notice));
        }
        for (PvLink link : links) {
            if (!link.isAtomic()) {
                link.notice();
            }
        }
    }
}
