package io.kicker.network.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapQuotaTest {
    private final HeapQuota quota = new HeapQuota(4_000_000);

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
