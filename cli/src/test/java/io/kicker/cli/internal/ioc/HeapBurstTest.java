package io.kicker.cli.internal.ioc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapBurstTest {
    /** The look at which the burst is over, or -1. */
    private static int endOf(long level, long... megabytes) {
        var burst = new HeapBurst(level << 20);
        for (int look = 0; look < megabytes.length; look++) {
            if (burst.isOver(megabytes[look] << 20)) {
                return look;
            }
        }
        return -1;
    }

    @Test
    void itIsOverAfterFiveLooksAtRestEvenIfACollectionCameFirst() {
        assertThat(endOf(10, 90, 20, 20, 21, 21, 22, 22, 22)).isEqualTo(6);
    }

    @Test
    void itIsNotOverWhileTheWorkGoesOn() {
        assertThat(endOf(10, 90, 90, 90, 90, 60, 60, 60, 60, 120, 120)).isEqualTo(-1);
    }

    @Test
    void aLargeHeapThatHasNotGrownHasHadNoBurst() {
        assertThat(endOf(500, 500, 501, 502, 503, 504, 505, 506, 507)).isEqualTo(-1);
    }
}
