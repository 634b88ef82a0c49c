package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import org.jspecify.annotations.Nullable;

/** The reentrant lock that linked records share. Sets merge when a link joins them, and never part again. */
@SuppressWarnings("serial") // a lock by inheritance, to save an object per record, and never serialised
public final class LockSet extends AbstractQueuedSynchronizer {
    private static final int AT_ONCE = 0;
    private static final int IN_TURN = 1;

    /** How many links the metadata that is being worked out has been followed through. */
    int metadataHops;

    private final Engine engine;
    volatile @Nullable LockSet mergedInto;
    private int size = 1;
    private @Nullable List<Runnable> finishing;

    /** The id of the thread that holds it, or 0. Storing a reference would give the garbage collector work each time. */
    private long owner;

    private @Nullable List<Runnable> deferred;
    private @Nullable Sample scratch;
    private @Nullable Sample update;

    LockSet(Engine engine) {
        this.engine = engine;
    }

    /** Makes two records share one lock from now on. The caller must hold no record's lock. */
    public static void join(RecordView one, RecordView other) {
        synchronized (((DbRecord) one).engine().merging) {
            LockSet first = of((DbRecord) one);
            LockSet second = of((DbRecord) other);
            if (first != second) {
                LockSet larger = first.size >= second.size ? first : second;
                larger.absorb(larger == first ? second : first);
            }
        }
    }

    private void absorb(LockSet smaller) {
        acquire(AT_ONCE);
        smaller.acquire(AT_ONCE);
        try {
            size += smaller.size;
            smaller.mergedInto = this;
        } finally {
            smaller.release(1);
            release(1);
        }
    }

    static LockSet of(DbRecord record) {
        LockSet set = record.lockSet;
        for (LockSet merged = set.mergedInto; merged != null; merged = set.mergedInto) {
            set = merged;
            record.lockSet = merged;
        }
        return set;
    }

    static LockSet lock(DbRecord record) {
        return lock(record, AT_ONCE);
    }

    /** Lets those who wait for the lock go first. A scan would otherwise take it again before they have woken. */
    static LockSet lockInTurn(DbRecord record) {
        return lock(record, IN_TURN);
    }

    private static LockSet lock(DbRecord record, int manner) {
        while (true) {
            LockSet set = of(record);
            set.acquire(manner);
            if (set.mergedInto == null) {
                return set;
            }
            set.release(1);
        }
    }

    /** Unlocks, and then does what was put off until then. */
    public void release() {
        if (finishing != null && getState() == 1) {
            finish();
        }
        List<Runnable> tasks = deferred;
        if (tasks == null || getState() > 1) {
            release(1);
            return;
        }
        deferred = null;
        release(1);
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

    @Override
    protected boolean tryAcquire(int manner) {
        long thread = Thread.currentThread().getId();
        int held = getState();
        if (held == 0 && (manner == AT_ONCE || !hasQueuedPredecessors()) && compareAndSetState(0, 1)) {
            owner = thread;
            return true;
        } else if (held != 0 && owner == thread) {
            setState(held + 1);
            return true;
        }
        return false;
    }

    @Override
    protected boolean tryRelease(int holds) {
        if (!isHeldExclusively()) {
            throw new IllegalMonitorStateException("this thread does not hold the records' lock");
        }
        int held = getState() - holds;
        if (held == 0) {
            owner = 0;
        }
        setState(held);
        return held == 0;
    }

    @Override
    protected boolean isHeldExclusively() {
        return owner == Thread.currentThread().getId();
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
