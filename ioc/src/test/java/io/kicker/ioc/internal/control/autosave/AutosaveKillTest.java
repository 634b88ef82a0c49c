package io.kicker.ioc.internal.control.autosave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class AutosaveKillTest {
    private static final int KILLS = 100;

    @TempDir
    Path directory;

    private final Random random = new Random(9);

    @Test
    @Tag("peers")
    void whatWasSavedOutlivesAKill() throws IOException, InterruptedException {
        var killings = new Killings(directory);
        for (int round = 0; round < 4; round++) {
            killings.round(true, random.nextInt(100));
        }
    }

    /** Every other IOC saves without a pause. The rest save as usual, and are left long enough to have to. */
    @Test
    @Tag("long")
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void aHundredKillsEachLeaveACompleteAndRecentSet() throws IOException, InterruptedException {
        var killings = new Killings(directory);
        for (int round = 0; round < KILLS; round++) {
            boolean savesEachNumber = round % 2 == 0;
            killings.round(savesEachNumber, savesEachNumber ? random.nextInt(300) : 500 + random.nextInt(3500));
        }
        int inMidWrite = killings.inMidWrite();
        killings.round(true, 0);
        System.out.printf(
                "%d kills, %d in mid-write; the oldest change lost was %d ms old%n",
                KILLS, inMidWrite, killings.worstLoss().toMillis());
        assertThat(inMidWrite).isPositive();
        assertThat(killings.worstLoss()).isLessThan(Duration.ofSeconds(2));
    }
}
