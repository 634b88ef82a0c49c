package io.kicker.network.shared;

import static io.netty.channel.SelectStrategy.CONTINUE;
import static io.netty.channel.SelectStrategy.SELECT;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SpinBeforeSleepTest {
    private final SpinBeforeSleep strategy = new SpinBeforeSleep();

    @Test
    void workIsNeverKeptWaiting() throws Exception {
        assertThat(strategy.calculateStrategy(() -> 3, false)).isEqualTo(3);
        assertThat(strategy.calculateStrategy(() -> 0, true)).isZero();
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anIdleLoopSpinsAndThenSleepsAfterEachWaking() throws Exception {
        for (int waking = 0; waking < 3; waking++) {
            int choice = strategy.calculateStrategy(() -> 0, false);
            assertThat(choice).isEqualTo(CONTINUE);
            while (choice == CONTINUE) {
                choice = strategy.calculateStrategy(() -> 0, false);
            }
            assertThat(choice).isEqualTo(SELECT);
        }
    }
}
