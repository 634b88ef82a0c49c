package io.kicker.network.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.StructureType;

/**
 * The updates of one subscription that are waiting to be sent. When it is full the newest absorbs the next, so a slow
 * client costs constant memory and always ends on the latest value.
 */
public abstract class UpdateQueue implements Channel.Subscriber {
    /** Only the newest of arrays this long is kept. */
    private static final int LARGE_ARRAY = 16_384;

    /** Of large structures, such as images, this many are kept. */
    private static final int LARGE_STRUCTURES = 4;

    private static final int LARGE_STRUCTURE_BYTES = 128 << 10;

    /** About what one place in the ring takes. */
    private static final int BYTES_PER_UPDATE = 112;

    private final PendingUpdates pending;
    private final int depth;
    private Update[] ring = {new Update()};
    private int head;
    private int size;

    /** How often it is listed in {@link PendingUpdates}: once for each update, except those that wait for credit. */
    private int listed;

    static final class Update {
        final Sample sample = new Sample();
        int overrunEvents;
        ChangeSet overrunFields = ChangeSet.NONE;

        /** The room that its value has taken. The newest takes none, as the channel holds that value too. */
        long charge;
    }

    /** Room for {@code depth} updates is taken only when they really pile up. */
    protected UpdateQueue(PendingUpdates pending, int depth) {
        this.pending = pending;
        this.depth = depth;
    }

    /**
     * Encodes one update, on the event loop. If it stands for several, its events and changes are theirs combined.
     *
     * @param overrunEvents the events that happened more than once in it
     * @param overrunFields the leaves of a structure that changed more than once in it
     */
    protected abstract void send(Sample update, int overrunEvents, ChangeSet overrunFields);

    /** Whether the client has room for an update. It is asked on the event loop; see {@link #retry}. */
    protected boolean hasCredit() {
        return true;
    }

    /** About how many bytes {@link #send} would make of an update. It is called under the lock of {@link PendingUpdates}. */
    protected long sizeOf(Sample update) {
        return Footprint.of(update);
    }

    @Override
    public final void update(Sample sample) {
        boolean wake = false;
        synchronized (pending) {
            if (size > 0 && (size >= depthFor(sample) || pending.isSuspended() || !makeRoom())) {
                squash(ring[(head + size - 1) & (ring.length - 1)], sample);
                pending.countSquashed();
            } else {
                append(sample);
                wake = listed < size && enlist();
            }
        }
        if (wake) {
            pending.wake();
        }
    }

    /** Sends what was held back while {@link #hasCredit} was false. */
    public final void retry() {
        boolean wake = false;
        synchronized (pending) {
            while (listed < size) {
                wake |= enlist();
            }
        }
        if (wake) {
            pending.wake();
        }
    }

    /** Drops what is waiting. Call it on the event loop, after closing the subscription. */
    public final void discard() {
        synchronized (pending) {
            for (Update update : ring) {
                refund(update);
                update.sample.clear();
            }
            if (ring.length > 1) {
                pending.quota().giveBack((ring.length - 1L) * BYTES_PER_UPDATE);
                ring = new Update[] {ring[0]};
            }
            head = 0;
            size = 0;
            if (listed > 0) {
                pending.noteDiscarded(listed);
            }
        }
    }

    private int depthFor(Sample sample) {
        if (sample.isStructure()) {
            return size >= LARGE_STRUCTURES && Footprint.of(sample) >= LARGE_STRUCTURE_BYTES ? LARGE_STRUCTURES : depth;
        }
        return sample.isArray() && sample.getArray().length() >= LARGE_ARRAY ? 1 : depth;
    }

    /** Takes what it costs to keep the newest update, and to have a place behind it. */
    private boolean makeRoom() {
        Update newest = ring[(head + size - 1) & (ring.length - 1)];
        long value = Footprint.of(newest.sample);
        long bytes = value + (size == ring.length ? (long) size * BYTES_PER_UPDATE : 0);
        if (bytes > 0 && !pending.quota().take(bytes)) {
            return false;
        }
        newest.charge = value;
        return true;
    }

    private void refund(Update update) {
        if (update.charge != 0) {
            pending.quota().giveBack(update.charge);
            update.charge = 0;
        }
    }

    private boolean enlist() {
        listed++;
        return pending.enlist(this);
    }

    private void append(Sample sample) {
        if (size == ring.length) {
            var larger = new Update[2 * size];
            for (int i = 0; i < larger.length; i++) {
                larger[i] = i < size ? ring[(head + i) & (size - 1)] : new Update();
            }
            ring = larger;
            head = 0;
        }
        Update update = ring[(head + size++) & (ring.length - 1)];
        update.sample.copyFrom(sample);
        update.overrunEvents = 0;
        update.overrunFields = ChangeSet.NONE;
    }

    private static void squash(Update newest, Sample next) {
        int events = newest.sample.events();
        ChangeSet changes = newest.sample.changes();
        newest.overrunEvents |= events & next.events();
        newest.sample.copyFrom(next).setEvents(events | next.events());
        if (next.isStructure()) {
            StructureType type = next.getStructure().type();
            newest.overrunFields = newest.overrunFields.or(
                    changes.leaves(type).and(next.changes().leaves(type)));
            newest.sample.setStructure(next.getStructure(), changes.or(next.changes()));
        }
    }

    final boolean isEmpty() {
        return size == 0;
    }

    final boolean hasSendable() {
        return size > 0 && hasCredit();
    }

    final long nextSize() {
        return sizeOf(ring[head].sample);
    }

    final void delist() {
        listed--;
    }

    /** Takes out the oldest update, and leaves an unused holder in its place. */
    final Update exchange(Update unused) {
        Update oldest = ring[head];
        refund(oldest);
        ring[head] = unused;
        head = (head + 1) & (ring.length - 1);
        size--;
        return oldest;
    }
}
