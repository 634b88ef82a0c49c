package io.kicker.system.endurance;

import static io.kicker.system.endurance.Vitals.MEGABYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.kicker.channel.Protocol;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The limits at their defaults, in a heap of 256 MB. */
@Tag("long")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@ParameterizedClass
@EnumSource(names = {"CA", "PVA"})
class SmallHeapTest {
    private static final int IMAGE_BYTES = 1 << 20;
    private static final int FRAME_BYTES = 20_000_000;
    private static final List<String> FRAMES = Databases.names("frame", 2);

    @Parameter
    Protocol protocol;

    private final Crowd crowd = new Crowd();
    private ChildIoc ioc;
    private Bystander bystander;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        String frames =
                FRAMES.stream().map(name -> Databases.image(name, FRAME_BYTES)).collect(Collectors.joining());
        ioc = new ChildIoc.Builder(directory, Databases.levelAndImage(IMAGE_BYTES) + frames)
                .smallHeap()
                .watchForLeaks()
                .start();
        bystander = new Bystander(ioc, IMAGE_BYTES);
    }

    @AfterEach
    void othersAreStillServed() {
        try (var running = ioc;
                var good = bystander;
                crowd) {
            good.check(2);
            try (var newcomer = running.client()) {
                assertThat(newcomer.get("ca://level").asDouble()).isPositive();
                assertThat(newcomer.get("pva://level").asDouble()).isPositive();
            }
        }
    }

    private RawClient greeted() throws IOException {
        return crowd.add(RawClient.greeted(ioc, protocol));
    }

    @Test
    void aMessageOverTheLimitIsRefusedOnItsHeader() throws IOException {
        for (long bytes : new long[] {65 * MEGABYTE, 2040 * MEGABYTE, 4000 * MEGABYTE}) {
            RawClient client = greeted();
            client.beginPut(client.open("image"), bytes).send().awaitEnd();
        }
        ioc.awaitLog("EPICS_KICKER_MAX_MESSAGE_BYTES");
    }

    @Test
    void headersThatAnnounceGigabytesBetweenThemReserveNothing() throws IOException {
        Vitals before = ioc.vitals();
        for (int i = 0; i < 200; i++) {
            RawClient client = greeted();
            client.beginPut(client.open("image"), 60 * MEGABYTE).sendZeros(100);
        }
        Vitals after = ioc.vitals();
        assertThat(after.heap() + after.direct()).isLessThan(before.heap() + before.direct() + 12 * MEGABYTE);
        assertThat(after.descriptors()).isGreaterThanOrEqualTo(before.descriptors() + 200);
    }

    @Test
    void channelsWithoutEndAreRefused() throws IOException {
        RawClient greedy = greeted();
        assertRefused(catchThrowable(() -> greedy.open(Collections.nCopies(2_000_000, "level"))));
    }

    @Test
    void subscriptionsWithoutEndAreRefused() throws IOException {
        RawClient greedy = greeted();
        var channels = new int[4_000_000];
        Arrays.fill(channels, greedy.open("level"));
        assertRefused(catchThrowable(() -> greedy.subscribeAll(channels)));
    }

    private void assertRefused(Throwable failure) {
        assertThat(failure).isInstanceOf(IOException.class);
        if (protocol == Protocol.CA) {
            ioc.awaitLog("EPICS_KICKER_MAX_STATE_BYTES");
        } else {
            assertThat(failure).hasMessageContaining("EPICS_KICKER_MAX_STATE_BYTES");
            System.out.println("Full: " + ioc.vitals());
        }
    }

    /** 600 MB are on their way at any moment, and none may be cut off. */
    @Test
    void manyLargeTransfersAtOnceWaitTheirTurn() throws IOException {
        for (int i = 0; i < 30; i++) {
            RawClient client = greeted();
            int channel = client.open(FRAMES.get(i % FRAMES.size()));
            crowd.start(() -> {
                for (int round = 0; round < 3; round++) {
                    client.beginPut(channel, FRAME_BYTES).sendZeros(FRAME_BYTES).awaitAnswer();
                    assertThat(client.get(channel, true).send().awaitAnswer()).isGreaterThanOrEqualTo(FRAME_BYTES);
                }
            });
        }
        bystander.check(4);
        crowd.join();
    }
}
