package io.kicker.services.gather.internal;

import io.kicker.pvdata.Alarm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;

/** Shares one set of subscriptions among watchers, each of which is first told the present state. */
final class MemberRelay implements MemberWatcher {
    private final int[] positions;
    private final List<MemberWatcher> watchers = new ArrayList<>();
    private final BitSet unheard = new BitSet();
    private final CompletableFuture<Boolean> heard = new CompletableFuture<>();

    /** By position: a {@link MemberReading}, or the {@link Alarm} that says why there is none. */
    private final Object[] states;

    /** The positions ascend. */
    MemberRelay(int[] positions) {
        this.positions = positions;
        states = new Object[positions.length == 0 ? 0 : positions[positions.length - 1] + 1];
        Arrays.fill(states, Snapshot.DISCONNECTED);
    }

    /** Completes when it has heard of each member whose index into the positions passes the test. */
    synchronized CompletableFuture<Boolean> expect(IntPredicate connected) {
        for (int i = 0; i < positions.length; i++) {
            if (connected.test(i)) {
                unheard.set(positions[i]);
                states[positions[i]] = Snapshot.NO_ANSWER;
            }
        }
        return unheard.isEmpty() ? CompletableFuture.completedFuture(true) : heard;
    }

    @Override
    public void update(int member, MemberReading reading) {
        relay(member, reading);
    }

    @Override
    public void lost(int member, Alarm reason) {
        relay(member, reason);
    }

    private void relay(int member, Object state) {
        boolean allHeard;
        synchronized (this) {
            states[member] = state;
            watchers.forEach(watcher -> tell(watcher, member));
            unheard.clear(member);
            allHeard = unheard.isEmpty();
        }
        if (allHeard && !heard.isDone()) {
            heard.complete(true);
        }
    }

    private void tell(MemberWatcher watcher, int member) {
        if (states[member] instanceof MemberReading reading) {
            watcher.update(member, reading);
        } else {
            watcher.lost(member, (Alarm) states[member]);
        }
    }

    synchronized void add(MemberWatcher watcher) {
        watchers.add(watcher);
        Arrays.stream(positions).forEach(member -> tell(watcher, member));
    }

    synchronized void remove(MemberWatcher watcher) {
        watchers.remove(watcher);
    }
}
