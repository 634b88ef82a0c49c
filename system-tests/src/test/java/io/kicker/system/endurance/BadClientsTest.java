package io.kicker.system.endurance;

import static io.kicker.system.endurance.Vitals.MEGABYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Protocol;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Clients that misbehave, against an IOC with a heap of 256 MB. Beside them a well-behaved one writes and watches an
 * array of 8 MB. Memory must stay bounded, and come back when they have gone.
 */
@Tag("long")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@ParameterizedClass
@EnumSource(names = {"CA", "PVA"})
class BadClientsTest {
    private static final int IMAGE_BYTES = 8_000_000;
    private static final int MOST_CONNECTIONS = 400;

    @Parameter
    Protocol protocol;

    private final Crowd crowd = new Crowd();
    private ChildIoc ioc;
    private Bystander bystander;
    private Vitals before;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        ioc = new ChildIoc.Builder(directory, Databases.levelAndImage(IMAGE_BYTES))
                .smallHeap()
                .watchForLeaks()
                .with("EPICS_KICKER_MAX_CONNECTIONS", String.valueOf(MOST_CONNECTIONS))
                .start();
        bystander = new Bystander(ioc, IMAGE_BYTES);
        before = ioc.vitals();
    }

    @AfterEach
    void theBystanderIsServedAndMemoryIsBounded(TestInfo test) {
        try (var running = ioc;
                var good = bystander;
                crowd) {
            good.check(4);
            Vitals during = running.vitals();
            System.out.printf(
                    "%s, %s: %s; slowest check %d ms%n",
                    test.getDisplayName(), protocol, during, good.slowest().toMillis());
            assertThat(during.heap()).isLessThan(before.heap() + 32 * MEGABYTE);
            assertThat(during.direct()).isLessThan(before.direct() + 128 * MEGABYTE);

            crowd.clients().forEach(RawClient::close);
            await().atMost(ChildIoc.PATIENCE).until(() -> running.vitals().descriptors() <= before.descriptors() + 2);
            good.check();
            assertThat(running.vitals().heap()).isLessThan(before.heap() + 4 * MEGABYTE);
        }
    }

    private RawClient greeted() throws IOException {
        return crowd.add(RawClient.greeted(ioc, protocol));
    }

    private static void pace(int millis) {
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }

    /** Each stalls on another value, so that they cannot share its memory. */
    @Test
    void subscribersToTheArrayThatNeverRead() throws IOException {
        for (int i = 0; i < 40; i++) {
            RawClient deaf = greeted();
            deaf.subscribe(deaf.open("image"), true).send();
            bystander.check();
        }
        ioc.awaitLog("it has stalled");
    }

    @Test
    void aCrowdThatAsksForTheArrayAtOnceAndNeverReads() throws IOException {
        for (int i = 0; i < 100; i++) {
            RawClient deaf = greeted();
            deaf.get(deaf.open("image"), true).send();
        }
    }

    @Test
    void floodsOfRequestsWhoseRepliesAreNeverRead() throws IOException {
        for (int i = 0; i < 10; i++) {
            RawClient flooder = greeted();
            boolean array = i % 2 == 0;
            int channel = flooder.open(array ? "image" : "level");
            crowd.start(() -> {
                for (int batch = 0; batch < 100_000; batch++) {
                    for (int request = 0; request < 1000; request++) {
                        flooder.get(channel, array);
                    }
                    flooder.send();
                }
            });
        }
        bystander.check(20);
    }

    @Test
    void oneByteAtATime() throws IOException {
        RawClient slow = greeted();
        slow.get(slow.open("level"), false);
        bystander.check();
        while (slow.out.isReadable()) {
            slow.send(1);
            pace(5);
        }
        slow.awaitAnswer();
        assertThat(slow.lastValue).isPositive();
    }

    @Test
    void largePutsThatSlowToATrickle() throws IOException {
        for (int i = 0; i < 40; i++) {
            RawClient trickler = greeted();
            int channel = trickler.open("image");
            crowd.start(() -> {
                trickler.beginPut(channel, IMAGE_BYTES).sendZeros(IMAGE_BYTES - 10_000);
                for (int sent = 0; sent < 9000; sent++) {
                    trickler.sendZeros(1);
                    pace(100);
                }
            });
        }
        ioc.awaitLog("it has stalled");
    }

    @Test
    void connectionsThatNeverFinishTheHandshakeGiveWay() throws IOException {
        for (int i = 0; i < MOST_CONNECTIONS + 100; i++) {
            crowd.add(RawClient.silent(ioc, protocol));
        }
        await().atMost(Duration.ofSeconds(25))
                .ignoreExceptions()
                .until(() -> greeted().open("level") >= 0);
        ioc.awaitLog("the server is full");
        for (RawClient silent : crowd.clients().subList(0, MOST_CONNECTIONS)) {
            silent.awaitEnd();
        }
    }

    @Test
    void resetsInMidMessage() throws IOException {
        for (int sent = 1; sent < IMAGE_BYTES; sent += 1 + sent / 8) {
            RawClient quitter = greeted();
            int start = quitter.beginPut(quitter.open("image"), IMAGE_BYTES).out.readableBytes();
            (sent < start ? quitter.send(sent) : quitter.sendZeros(sent - start)).reset();

            RawClient reader = greeted();
            reader.get(reader.open("image"), true).send().discard(sent);
            reader.reset();
        }
    }

    @Test
    void endlessConnectAndClose() throws IOException {
        crowd.start(() -> {
            for (int i = 0; i < 20_000; i++) {
                RawClient visitor = RawClient.greeted(ioc, protocol);
                if (i % 100 == 0) { // which also keeps it from running ahead of the server
                    visitor.subscribe(visitor.open("level"), false).send();
                }
                visitor.reset();
            }
        });
        bystander.check(10);
        crowd.join();
    }
}
