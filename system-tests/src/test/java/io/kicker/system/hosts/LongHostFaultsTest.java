package io.kicker.system.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.system.hosts.FaultRig.Fault;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Faults of many lengths, with the usual time-out. It prints how long the slowest witness took to report each, and to
 * recover. The short partitions end just after one of TCP's retransmissions, which is the worst time.
 */
@Tag("long")
class LongHostFaultsTest {
    private static final double MOST_SECONDS_TO_RECOVER = 10;

    /** A connection that gets through now and then is kept, and may be in TCP's pause of 13 s at the repair. */
    private static final double MOST_SECONDS_AFTER_LOSS = 15;

    private static FaultRig rig;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        rig = new FaultRig(folder, "30");
    }

    @AfterAll
    static void stop() {
        if (rig != null) {
            rig.close();
        }
    }

    @Timeout(600)
    @ParameterizedTest
    @CsvSource({
        "PARTITION, 4, false",
        "PARTITION, 7, false",
        "PARTITION, 14, true",
        "PARTITION, 27, true",
        "PARTITION, 300, true",
        "LOSS, 60, false",
        "FROZEN_SERVER, 15, false",
        "FROZEN_SERVER, 120, true",
        "NEW_ADDRESS, 1, false",
        "NEW_ADDRESS, 60, true",
        "ONLY_LOOPBACK, 60, true"
    })
    void allRecoverWithinSecondsOfTheRepair(Fault fault, int seconds, boolean mustBeReported)
            throws InterruptedException {
        rig.cause(fault);
        long start = System.nanoTime();
        double reported = Double.NaN;
        while (secondsSince(start) < seconds) {
            if (Double.isNaN(reported) && rig.witnesses().allHaveReportedLoss()) {
                reported = secondsSince(start);
            }
            Thread.sleep(50);
        }
        rig.repair(fault);
        long repaired = System.nanoTime();
        rig.awaitFreshValues();
        double recovered = secondsSince(repaired);

        System.out.printf(
                "%-14s for %3d s: reported by all after %4.1f s, fresh %4.1f s after the repair%n",
                fault, seconds, reported, recovered);
        assertThat(recovered).isLessThan(fault == Fault.LOSS ? MOST_SECONDS_AFTER_LOSS : MOST_SECONDS_TO_RECOVER);
        if (mustBeReported) {
            assertThat(reported).isNotNaN();
        }
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
