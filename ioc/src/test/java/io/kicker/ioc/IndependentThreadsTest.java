package io.kicker.ioc;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.client.Client;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.time.SystemClock;
import io.kicker.network.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One record's processing is held, under its lock, while others must go on. */
class IndependentThreadsTest {
    private static final int PATIENCE_SECONDS = 30;
    private static final String PERIODS = """
            menu(menuScan) {
                choice(a, Passive) choice(b, Event) choice(c, "I/O Intr") choice(d, ".1 second") choice(e, ".01 second")
            }
            """;

    private final CountDownLatch held = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);
    private final Semaphore ticks = new Semaphore(0);
    private final Set<String> tickThreads = ConcurrentHashMap.newKeySet();

    /** A routine that runs on the processing thread. */
    private interface Inline extends Routine {
        @Override
        default boolean neverBlocks() {
            return true;
        }
    }

    private interface Check {
        void run(Client client, SystemClock clock) throws InterruptedException;
    }

    private int hold(RoutineCall call) throws InterruptedException {
        held.countDown();
        release.await();
        return 0;
    }

    private int tick(RoutineCall call) {
        tickThreads.add(Thread.currentThread().getName());
        ticks.release();
        return 0;
    }

    private void with(String database, Check check) throws IOException, InterruptedException {
        try (var clock = new SystemClock();
                Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .clock(clock)
                        .routine("hold", (Inline) this::hold)
                        .routine("tick", (Inline) this::tick)
                        .loadText(PERIODS + database)
                        .start();
                Client client = Client.builder(ioc.network())
                        .timeout(Duration.ofSeconds(PATIENCE_SECONDS))
                        .build()) {
            try {
                check.run(client, clock);
            } finally {
                release.countDown();
            }
        }
    }

    private void awaitHold() throws InterruptedException {
        assertThat(held.await(PATIENCE_SECONDS, SECONDS)).as("a record is held").isTrue();
    }

    private void expectTicks() throws InterruptedException {
        ticks.drainPermits();
        assertThat(ticks.tryAcquire(3, PATIENCE_SECONDS, SECONDS))
                .as("the others go on")
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // A slower period.
                "record(sub, held) { field(SCAN, \".1 second\") field(SNAM, hold) }",
                // An event that the fast scan posts.
                """
                record(sub, held) { field(SCAN, Event) field(EVNT, go) field(SNAM, hold) }
                record(event, go) { field(SCAN, ".01 second") field(VAL, go) }
                """,
                // A delay.
                """
                record(sub, held) { field(SNAM, hold) }
                record(calcout, late) { field(PINI, YES) field(ODLY, 0.01) field(OUT, "held.A PP") }
                """,
                // A link from the fast scan, out of its lock set.
                """
                record(sub, held) { field(SNAM, hold) }
                record(longout, writer) { field(SCAN, ".01 second") field(OUT, "held.PROC CA") }
                """
            })
    void aFastScanAndTheClocksTimersWaitForNothingThatSharesNoLock(String other) throws Exception {
        with(other + "record(sub, fast) { field(SCAN, \".01 second\") field(SNAM, tick) }", (client, clock) -> {
            awaitHold();
            expectTicks();
            var timer = new CountDownLatch(1);
            clock.schedule(Duration.ofMillis(1), timer::countDown);
            assertThat(timer.await(PATIENCE_SECONDS, SECONDS))
                    .as("a timer runs")
                    .isTrue();
            assertThat(tickThreads).containsExactly("kicker-scan-0.01");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "record(sub, urgent) { field(SCAN, Event) field(EVNT, go) field(PRIO, HIGH) field(SNAM, tick) }",
                """
                record(calcout, late) { field(SCAN, ".01 second") field(PRIO, HIGH) field(ODLY, 0.001) field(OUT, "urgent.A PP") }
                record(sub, urgent) { field(SNAM, tick) }
                """
            })
    void eventsAndDelaysOfAHigherPriorityDoNotWaitForALowerOne(String urgent) throws Exception {
        String low = """
                record(sub, held) { field(SCAN, Event) field(EVNT, go) field(SNAM, hold) }
                record(event, go) { field(SCAN, ".01 second") field(VAL, go) }
                """;
        with(low + urgent, (client, clock) -> {
            awaitHold();
            expectTicks();
            assertThat(tickThreads).containsExactly("kicker-callback-high");
        });
    }

    @Test
    void aPutIsAnsweredWhileTheManyLinksToItsRecordAreStillBusy() throws Exception {
        String followers = IntStream.range(0, 300)
                .mapToObj(i -> "record(calc, r" + i + ") { field(INPA, \"source CP\") field(CALC, A) }\n")
                .collect(Collectors.joining());
        String database = followers + """
                record(ao, source) {}
                record(calcout, gate) { field(INPA, "source CP") field(CALC, A) field(OOPT, "When Non-zero") field(OUT, "held.A PP") }
                record(sub, held) { field(SNAM, hold) }
                record(sub, last) { field(INPA, "source CP") field(SNAM, tick) }
                """;
        with(database, (client, clock) -> {
            client.put("source", 1);
            awaitHold();
            for (int value = 2; value <= 40; value++) {
                client.put("source", value);
            }
            release.countDown();
            while (client.get("last.A").asDouble() != 40) {
                assertThat(ticks.tryAcquire(PATIENCE_SECONDS, SECONDS))
                        .as("the last value arrives")
                        .isTrue();
            }
        });
    }

    @Test
    void anIocStartsOnlyTheThreadsThatItsRecordsUse() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        with("record(sub, fast) { field(SCAN, \".01 second\") field(SNAM, tick) }", (client, clock) -> {
            expectTicks();
            assertThat(Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> !before.contains(thread))
                            .map(Thread::getName)
                            .filter(name -> name.matches("kicker-(scan|callback|interrupts|links|deferred).*")))
                    .containsExactly("kicker-scan-0.01");
        });
    }
}
