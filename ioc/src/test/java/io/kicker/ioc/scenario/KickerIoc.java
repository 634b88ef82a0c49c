package io.kicker.ioc.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Protocol;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** Kicker, on a clock that is moved by hand. */
final class KickerIoc implements ScenarioIoc {
    private static final Duration STEP = Duration.ofMillis(10);

    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    private final Ioc ioc;

    /** No two stamps are the same, as with a real clock. */
    private final class Ticking implements Clock {
        private final AtomicInteger reads = new AtomicInteger();

        @Override
        public long epochNanos() {
            return clock.epochNanos() + reads.incrementAndGet();
        }

        @Override
        public long nanoTime() {
            return clock.nanoTime();
        }

        @Override
        public Timer scheduleAt(long deadline, Runnable task) {
            return clock.scheduleAt(deadline, task);
        }
    }

    KickerIoc(Scenario scenario) throws IOException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        ioc = Ioc.builder()
                .network(Network.isolated())
                .clock(new Ticking())
                .console(nowhere, nowhere)
                .loadText(scenario.database())
                .start();
    }

    @Override
    public int port(Protocol protocol) {
        return protocol == Protocol.CA ? ioc.caPort() : ioc.pvaPort();
    }

    /** It goes in steps, so that the IOC's other threads keep up with the clock. */
    @Override
    public void pass(Duration time) throws InterruptedException {
        Duration left = time;
        do {
            Duration step = left.compareTo(STEP) < 0 ? left : STEP;
            clock.advance(step);
            assertThat(ioc.awaitIdle(Duration.ofMinutes(1)))
                    .as("the IOC is idle")
                    .isTrue();
            left = left.minus(step);
        } while (!left.isZero());
    }

    @Override
    public void close() {
        ioc.close();
    }
}
