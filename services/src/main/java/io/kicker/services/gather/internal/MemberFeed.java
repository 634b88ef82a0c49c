package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells a watcher of all of a gather's members: those in this IOC with one caller's rights, and the shared others. */
final class MemberFeed implements AutoCloseable {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    private final Gather gather;
    private final MemberWatcher watcher;
    private final Members local;
    private final AtomicBoolean reopening = new AtomicBoolean();
    private boolean lookingAgain;
    private boolean closed;

    MemberFeed(Gather gather, Caller caller, MemberWatcher watcher) {
        this.gather = gather;
        this.watcher = watcher;
        local = gather.localMembers(caller, watcher, this::reopenSoon);
    }

    Members local() {
        return local;
    }

    /** Completes when the watcher has been told the present state. */
    CompletableFuture<Void> start() {
        return gather.remote()
                .subscribed()
                .thenRunAsync(this::watch, gather.context().updates());
    }

    private synchronized void watch() {
        if (!closed) {
            gather.remote().watch(watcher);
            reopen();
        }
    }

    /** Takes no lock, because it may be called under a member's. */
    private void reopenSoon() {
        if (!reopening.getAndSet(true)) {
            gather.context().updates().execute(this::reopen);
        }
    }

    private synchronized void reopen() {
        reopening.set(false);
        local.reopenIfNeeded();
        if (!closed && !lookingAgain && local.isIncomplete()) {
            lookingAgain = true;
            gather.context().later(LOOK_AGAIN.toNanos(), this::lookAgain);
        }
    }

    private synchronized void lookAgain() {
        lookingAgain = false;
        reopen();
    }

    @Override
    public synchronized void close() {
        closed = true;
        gather.remote().unwatch(watcher);
        local.close();
    }
}
