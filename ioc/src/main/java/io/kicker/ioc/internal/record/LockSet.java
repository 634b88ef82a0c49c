package io.kicker.ioc.internal.record;

import io.kicker.channel.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The lock that linked records share. Sets merge when a link joins them, and never part again. */
@SuppressWarnings("serial") // a lock by inheritance, to save an object per record, and never serialised
public final class LockSet extends ReentrantLock {
    /** How many links the metadata that is being worked out has been followed through. */
    int metadataHops;

    private final Engine engine;
    private volatile @Nullable LockSet mergedInto;
    private int size = 1;
    private @Nullable List<Runnable> finishing;
    private @Nullable List<Runnable> deferred;
    private @Nullable Sample scratch;
    private @Nullable Sample update;

    LockSet(Engine engine) {
        this.engine = engine;
    }

    /** Makes two records share one lock from now on. The caller must hold no record's lock. */
    public static void join(DbRecord one, DbRecord other) {
        synchronized (one.engine().merging) {
            LockSet first = of(one);
            LockSet second = of(other);
            if (first != second) {
                LockSet larger = first.size >= second.size ? first : second;
                larger.absorb(larger == first ? second : first);
            }
        }
    }

    private void absorb(LockSet smaller) {
        lock();
        smaller.lock();
        try {
            size += smaller.size;
            smaller.mergedInto = this;
        } finally {
            smaller.unlock();
            unlock();
        }
    }

    static LockSet of(DbRecord record) {
        LockSet set = record.lockSet;
        for (LockSet heir = set.mergedInto; heir != null; heir = set.mergedInto) {
            set = heir;
            record.lockSet = heir;
        }
        return set;
    }

    @SuppressWarnings("LockNotBeforeTry") // the caller releases it
    static LockSet lock(DbRecord record) {
        while (true) {
            LockSet set = of(record);
            set.lock();
            if (set.mergedInto == null) {
                return set;
            }
            set.unlock();
        }
    }

    /** Unlocks, and then does what was put off until then. */
    public void release() {
        if (finishing != null && getHoldCount() == 1) {
            finish();
        }
        List<Runnable> tasks = deferred;
        if (tasks == null || getHoldCount() > 1) {
            unlock();
            return;
        }
        deferred = null;
        unlock();
        engine.runDeferred(tasks);
    }

    /** Has the holder run a task, which must not throw, as the last thing that it does under the lock. */
    public void beforeRelease(Runnable task) {
        if (finishing == null) {
            finishing = new ArrayList<>();
        }
        finishing.add(task);
    }

    private void finish() {
        for (List<Runnable> tasks = finishing; tasks != null; tasks = finishing) {
            finishing = null;
            tasks.forEach(Runnable::run);
        }
    }

    void afterRelease(Runnable task) {
        if (deferred == null) {
            deferred = new ArrayList<>();
        }
        deferred.add(task);
    }

    Sample scratch() {
        if (scratch == null) {
            scratch = new Sample();
        }
        return scratch;
    }

    Sample update() {
        if (update == null) {
            update = new Sample();
        }
        return update;
    }
}
