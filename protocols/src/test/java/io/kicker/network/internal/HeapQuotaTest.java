package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.network.shared.FreeHeap;
import org.junit.jupiter.api.Test;

class HeapQuotaTest {
    private final HeapQuota quota = new HeapQuota(4_000_000, null, System::nanoTime);

    /** A heap of 8 MB, of which the IOC holds some. */
    private static final class Heap implements FreeHeap {
        final HeapQuota quota = new HeapQuota(4_000_000, this, () -> this.nanos);
        long nanos;
        long held;
        long garbage;
        int collections;

        @Override
        public long atLeast() {
            return 8_000_000 - held - garbage - quota.usedBytes();
        }

        @Override
        public long afterCollection() {
            collections++;
            garbage = 0;
            return atLeast();
        }
    }

    @Test
    void clientsGetTheirPartOfWhatIsReallyFreeAndMoreWhenMoreIs() {
        var heap = new Heap();
        heap.held = 6_000_000;
        heap.garbage = 1_900_000;
        HeapQuota.Share share = heap.quota.forRequests();

        assertThat(fill(share)).isBetween(740, 760);
        heap.held = 0;
        assertThat(fill(share)).isZero();
        assertThat(heap.collections).isOne();

        heap.nanos += 60_000_000_000L;
        assertThat(fill(share) + fill(share)).isBetween(2240, 2260);
    }

    @Test
    void aHeapWithRoomIsNeverCollected() {
        var heap = new Heap();
        heap.held = 2_000_000;

        assertThat(heap.quota.forRequests().take(1_000_000)).isTrue();
        assertThat(heap.collections).isZero();
    }

    private static int fill(HeapQuota.Share share) {
        int thousands = 0;
        while (share.take(1000)) {
            thousands++;
        }
        return thousands;
    }

    @Test
    void updatesGiveWayFirstAndThenGreedyClients() {
        assertThat(fill(quota.forUpdates())).isBetween(1990, 2010);
        assertThat(fill(quota.forRequests())).isBetween(990, 1010);
        assertThat(fill(quota.forUpdates())).isZero();
        assertThat(fill(quota.forRequests())).as("a modest client's room").isBetween(250, 270);
    }

    @Test
    void whatIsGivenBackAfterClosingIsNotCountedTwice() {
        HeapQuota.Share share = quota.forRequests();
        int taken = fill(share);
        share.close();
        share.giveBack(taken * 1000L);
        assertThat(quota.usedBytes()).isZero();
    }
}
