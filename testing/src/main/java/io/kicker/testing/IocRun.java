package io.kicker.testing;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import io.kicker.network.Wire;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A test IOC from one start to its stop. */
final class IocRun implements AutoCloseable {
    private final Duration timeout;
    private final @Nullable TestClock clock;
    private final Ioc ioc;
    private @Nullable DirectAccess probe;

    IocRun(IocDefinition definition, Network network, Wire wire, Instant time) throws IOException {
        timeout = definition.timeout;
        IocBuilder builder = definition.builder().network(network).wire(wire);
        clock = definition.realTime ? null : new TestClock(time);
        ioc = (clock == null ? builder : builder.clock(clock)).start();
        if (clock != null) {
            clock.start(this::awaitDrivers);
        }
        settle();
    }

    Ioc ioc() {
        return ioc;
    }

    synchronized DirectAccess probe() {
        if (probe == null) {
            probe = new DirectAccess(ioc.channels(), timeout);
        }
        return probe;
    }

    Instant now() {
        return clock == null ? Instant.now() : Instant.EPOCH.plusNanos(clock.epochNanos());
    }

    void advance(Duration amount) {
        if (clock == null) {
            throw new IllegalStateException("the test IOC runs in real time, so its clock cannot be moved");
        }
        awaitDrivers();
        clock.advance(amount);
    }

    /** Lets everything happen that needs no time to pass. */
    void settle() {
        if (clock != null) {
            advance(Duration.ZERO);
        }
    }

    /** A driver that hangs is passed over, so that the test can see its record time out. */
    private void awaitDrivers() {
        try {
            ioc.awaitIdle(timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for a driver", e);
        }
    }

    @Override
    public synchronized void close() {
        if (probe != null) {
            probe.close();
        }
        if (clock != null) {
            clock.close();
        }
        ioc.close();
    }
}
