package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.netty.channel.embedded.EmbeddedChannel;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UpdateQueueTest {
    private final ServerResources resources = Echo.resources(Map.of("EPICS_KICKER_MAX_STATE_BYTES", "1M"));
    private final Echo connection = new Echo(resources);
    private final EmbeddedChannel socket = new EmbeddedChannel(connection);

    private final List<Recorder> senders = new ArrayList<>();

    private final class Recorder extends UpdateQueue {
        final List<Sample> sent = new ArrayList<>();
        ChangeSet overrun = ChangeSet.NONE;
        int credit = Integer.MAX_VALUE;

        Recorder(int depth) {
            super(connection.pendingUpdates(), depth);
        }

        @Override
        protected void send(Sample update, int overrunEvents, ChangeSet overrunFields) {
            sent.add(new Sample().copyFrom(update));
            overrun = overrunFields;
            credit--;
            senders.add(this);
        }

        @Override
        protected boolean hasCredit() {
            return credit > 0;
        }

        void count(int last) {
            var sample = new Sample();
            for (int i = 1; i <= last; i++) {
                update(sample.setInteger(ScalarType.INT, i));
            }
        }

        List<Long> values() {
            socket.runPendingTasks();
            return sent.stream().map(Sample::getLong).toList();
        }
    }

    @Test
    void aSlowClientKeepsTheOldestAndEndsOnTheNewest() {
        var queue = new Recorder(3);
        Echo.setClientReads(socket, false);
        queue.count(1000);
        assertThat(queue.values()).isEmpty();
        Echo.setClientReads(socket, true);
        assertThat(queue.values()).containsExactly(1L, 2L, 1000L);
        assertThat(connection.traffic().updates).isEqualTo(3);
        assertThat(connection.traffic().squashed).isEqualTo(997);
    }

    @Test
    void updatesOfSeveralSubscriptionsLeaveInTheOrderOfTheirPosting() {
        var done = new Recorder(8);
        var position = new Recorder(8);
        done.count(1);
        position.count(2);
        done.count(1);
        socket.runPendingTasks();
        assertThat(senders).containsExactly(done, position, position, done);
    }

    @AfterEach
    void allRoomIsGivenBack() {
        socket.finishAndReleaseAll();
        assertThat(resources.quota().usedBytes()).isZero();
    }

    @Test
    void aQueueStopsGrowingAtHalfTheQuotaAndStillEndsOnTheNewest() {
        var queue = new Recorder(1 << 20);
        Echo.setClientReads(socket, false);
        queue.count(100_000);
        assertThat(resources.quota().usedBytes()).isBetween(256L << 10, 520L << 10);
        Echo.setClientReads(socket, true);
        assertThat(queue.values()).hasSizeLessThan(5000).startsWith(1L, 2L).endsWith(100_000L);
        queue.discard();
        assertThat(resources.quota().usedBytes()).isLessThan(20 << 10);
    }

    @Test
    void arraysThatWaitCountAgainstTheQuota() {
        var queue = new Recorder(1000);
        Echo.setClientReads(socket, false);
        for (int i = 0; i < 100; i++) {
            queue.update(new Sample().setArray(Array.ofDoubles(new double[12_500])));
        }
        Echo.setClientReads(socket, true);
        assertThat(queue.sent).hasSize(6);
    }

    @Test
    void aSuspendedOutboxLetsGoOfCancelledSubscriptions() {
        connection.pendingUpdates().suspend();
        var kept = new Recorder(8);
        kept.count(2);
        WeakReference<Recorder> first = subscribeAndCancel();
        subscribeAndCancel();
        subscribeAndCancel();
        System.gc();
        assertThat(first.get()).isNull();
        connection.pendingUpdates().resume();
        assertThat(kept.values()).containsExactly(2L);
    }

    private WeakReference<Recorder> subscribeAndCancel() {
        var queue = new Recorder(8);
        queue.count(1);
        queue.discard();
        return new WeakReference<>(queue);
    }

    @Test
    void aSuspendedOutboxKeepsOnlyTheNewest() {
        var queue = new Recorder(8);
        connection.pendingUpdates().suspend();
        queue.count(5);
        assertThat(queue.values()).isEmpty();
        connection.pendingUpdates().resume();
        assertThat(queue.values()).containsExactly(5L);
    }

    @Test
    void aSubscriptionWithoutCreditHoldsUpNoOther() {
        var starved = new Recorder(8);
        var other = new Recorder(8);
        starved.credit = 1;
        starved.count(3);
        other.count(2);
        assertThat(starved.values()).containsExactly(1L);
        assertThat(other.values()).containsExactly(1L, 2L);
        starved.credit = 5;
        starved.retry();
        assertThat(starved.values()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void squashingMergesChangesAndMarksWhatChangedTwice() {
        Structure value = NormativeTypes.scalar(ScalarType.INT).defaultValue();
        var queue = new Recorder(1);
        queue.update(new Sample().setStructure(value, ChangeSet.of(value.type(), "value", "alarm")));
        queue.update(new Sample().setStructure(value, ChangeSet.of(value.type(), "alarm.message", "display.units")));
        socket.runPendingTasks();
        assertThat(queue.sent).hasSize(1);
        assertThat(queue.sent.get(0).changes().paths(value.type()))
                .containsExactly("value", "alarm.severity", "alarm.status", "alarm.message", "display.units");
        assertThat(queue.overrun.paths(value.type())).containsExactly("alarm.message");
    }
}
