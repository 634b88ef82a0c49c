package io.kicker.cli.internal.ioc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapUseTest {
    /** The first figure follows a collection. Each of the others holds for 6 s. */
    private static HeapUse after(long first, long... megabytes) {
        var use = new HeapUse(first << 20);
        for (long each : megabytes) {
            for (long millis = 0; millis < 6_000; millis += HeapUse.LOOK_MILLIS) {
                use.see(each << 20);
            }
        }
        return use;
    }

    @Test
    void aBurstIsOverAfterTenSecondsAtRestEvenIfACollectionCameFirst() {
        assertThat(after(10, 90, 20).restsAfterBurst()).isFalse();
        assertThat(after(10, 90, 20, 21).restsAfterBurst()).isTrue();
    }

    @Test
    void aBurstIsNotOverWhileTheWorkGoesOn() {
        assertThat(after(10, 90, 60, 120, 90).restsAfterBurst()).isFalse();
    }

    @Test
    void aLargeHeapThatHasHardlyGrownHasHadNoBurst() {
        assertThat(after(500, 501, 502, 503).restsAfterBurst()).isFalse();
    }

    @Test
    void aHeapIsSwollenWhenItIsNotModestAndHasGrownByHalfSinceItsLowest() {
        assertThat(after(10, 150).isSwollen()).isFalse();
        assertThat(after(10, 170).isSwollen()).isTrue();
        assertThat(after(400, 590).isSwollen()).isFalse();
        assertThat(after(400, 610).isSwollen()).isTrue();
        assertThat(after(400, 200, 310).isSwollen()).isTrue();
    }
}
