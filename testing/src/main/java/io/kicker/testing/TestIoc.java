package io.kicker.testing;

import io.kicker.client.Client;
import io.kicker.client.Value;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A real IOC inside a test, on private loopback ports, with a clock that the test moves.
 *
 * <pre>{@code
 * @RegisterExtension
 * final TestIoc ioc = TestIoc.of("""
 *         record(calc, ticks) { field(SCAN, "1 second") field(CALC, "VAL+1") field(HIGH, 3) field(HSV, MINOR) }
 *         """);
 *
 * @Test
 * void thirdTickRaisesTheHighAlarm() {
 *     ioc.advance(Duration.ofSeconds(3));
 *     assertThat(ioc.get("ticks").severity()).isEqualTo(Severity.MINOR);
 * }
 * }</pre>
 *
 * <p>In an instance field it is fresh for each test; in a static field the class shares it. Without JUnit's help, call
 * {@link #start} and {@link #close}. The {@code with...} methods change this object, and come before the start.
 *
 * <p>The code under test connects through {@link #client}, {@link #network}, {@link #environment} or {@link
 * #withSystemProperties}, and feels the faults that the test makes. The test's own {@link #get}, {@link #put} and {@link
 * #await} go in by another way, and do not.
 */
public final class TestIoc
        implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback, AutoCloseable {
    private final IocDefinition definition;
    private final TestPorts ports = new TestPorts();
    private final AdjustableLink link = new AdjustableLink();
    private final SystemProperties properties = new SystemProperties();
    private boolean setsProperties;
    private @Nullable Instant stoppedAt;
    private @Nullable IocRun run;
    private @Nullable Client client;

    /** The JUnit context that started it, and whose end closes it. */
    private @Nullable String owner;

    private TestIoc(IocDefinition.Database database) {
        definition = new IocDefinition(database);
    }

    /** An IOC with the records of a database that is given as text, which may be empty. */
    public static TestIoc of(String database) {
        return new TestIoc((builder, macros) -> builder.loadText(database, macros));
    }

    /** An IOC that loads a database, a {@code .substitutions} file or a {@code .json} file of structured records. */
    public static TestIoc ofFile(Path file) {
        return new TestIoc(IocDefinition.file(file));
    }

    /** As {@link #ofFile}, from the class path: {@code db/magnet.db}. One inside a jar must be a plain database. */
    public static TestIoc ofResource(String name) {
        return new TestIoc(IocDefinition.resource(name));
    }

    /** Gives the database macros. */
    public TestIoc withMacros(Map<String, String> macros) {
        return beforeStart(() -> definition.macros.putAll(macros));
    }

    /**
     * Adds whatever a builder can: more files, a script, drivers, services. It is called at each start, and its files
     * load after the database. The network, the clock and the wire stay the test IOC's.
     */
    public TestIoc with(Consumer<IocBuilder> setting) {
        return beforeStart(() -> definition.settings.add(setting));
    }

    /** Stands in for missing drivers, record types and commands, as {@code --simulate} does. */
    public TestIoc withSimulation() {
        return with(IocBuilder::simulate);
    }

    /** Simulates, with an {@linkplain IocBuilder#overlay(Path) overlay} that is given as text. It has the database's macros. */
    public TestIoc withOverlay(String overlay) {
        return with(builder -> builder.overlayText(overlay, definition.macros));
    }

    /** Starts the clock at this time, in place of 2025-01-01T00:00:00Z. */
    public TestIoc withStartTime(Instant time) {
        return beforeStart(() -> definition.startTime = time);
    }

    /** Runs on the system's clock, so that records scan by themselves. There is then no {@link #advance}. */
    public TestIoc withRealTime() {
        return beforeStart(() -> definition.realTime = true);
    }

    /** How long to wait for a PV, a condition or a driver's call, in place of 10 seconds. */
    public TestIoc withTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("a time-out must be positive, not " + timeout);
        }
        return beforeStart(() -> definition.timeout = timeout);
    }

    /** Lets this IOC's links, its {@link #client} and whatever has its settings find another test IOC too. */
    public TestIoc withNeighbour(TestIoc other) {
        return beforeStart(() -> ports.add(other.ports));
    }

    /**
     * Points JCA and core-pva at this IOC until it is closed, for code that makes its own contexts and clients. Their
     * settings are global, so tests that use this must not run in parallel.
     */
    public TestIoc withSystemProperties() {
        return beforeStart(() -> setsProperties = true);
    }

    private synchronized TestIoc beforeStart(Runnable change) {
        if (run != null) {
            throw new IllegalStateException("the test IOC is running; its with... methods come before the start");
        }
        change.run();
        return this;
    }

    /**
     * Loads the database and starts to serve, unless it is running. After {@link #stop} it has the same ports.
     *
     * @throws io.kicker.ioc.fault.LoadException if the database is faulty
     */
    public synchronized TestIoc start() {
        if (run == null) {
            try {
                run = new IocRun(
                        definition, network(), link, Objects.requireNonNullElse(stoppedAt, definition.startTime));
            } catch (IOException e) {
                throw new UncheckedIOException("the test IOC did not start: " + e.getMessage(), e);
            }
            if (setsProperties) {
                properties.apply(environment());
            }
        }
        return this;
    }

    /** Takes the IOC away from its clients, until {@link #start}. Its clock stops too. */
    public synchronized void stop() {
        if (run != null) {
            stoppedAt = run.now();
            run.close();
            run = null;
        }
    }

    /** Reboots it: clients lose their connections, and the records begin again from the database. */
    public synchronized void restart() {
        stop();
        start();
    }

    /** Stops it, closes its client, and puts back what {@link #withSystemProperties} changed. */
    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
            client = null;
        }
        stop();
        stoppedAt = null;
        link.close();
        properties.restore();
        ports.stopRepeater();
    }

    /** Reads a PV of this IOC, with its units and limits. */
    public Value get(String name) {
        return run().probe().get(name);
    }

    /**
     * Writes a PV of this IOC, and returns when all that follows without time passing has been done.
     *
     * @param value as for {@link Client#put(String, Object)}
     */
    public void put(String name, Object value) {
        IocRun running = run();
        running.probe().put(name, value);
        running.settle();
    }

    /**
     * Waits until a PV of this IOC meets a condition, and returns the value that did. The clock is not moved.
     *
     * @throws AssertionError with the last value, if the time-out passes first
     */
    public Value await(String name, Predicate<Value> condition) {
        return await(name, condition, definition.timeout);
    }

    /** As {@link #await(String, Predicate)}, with a time-out of its own. */
    public Value await(String name, Predicate<Value> condition, Duration timeout) {
        return run().probe().await(name, condition, timeout);
    }

    /** Moves the clock on. Each scan and delay happens at its own time, and drivers' calls end before the next. */
    public void advance(Duration amount) {
        run().advance(amount);
    }

    /** The time on the IOC's clock. */
    public Instant now() {
        return run().now();
    }

    /** The IOC itself, until it is stopped: for its shell, its structured records and its TCP ports. */
    public Ioc ioc() {
        return run().ioc();
    }

    /** A client for the code under test. It lasts through restarts, and is closed with the test IOC. */
    public synchronized Client client() {
        if (client == null) {
            client = Client.builder(network()).timeout(definition.timeout).build();
        }
        return client;
    }

    /** The settings with which one of Kicker's clients finds this IOC and its neighbours, and nothing else. */
    public Network network() {
        return ports.network();
    }

    /**
     * The {@code EPICS_*} variables with which any EPICS program finds this IOC and its neighbours, and nothing else. Add
     * them to a {@link ProcessBuilder#environment}.
     */
    public Map<String, String> environment() {
        return ports.environment();
    }

    /** Closes every client's connection. The records carry on, and clients may come again. */
    public void dropConnections() {
        ioc().dropConnections();
    }

    /** Delays every message, in each direction, by this much real time. */
    public void slowLink(Duration delay) {
        link.delay(delay);
    }

    /** Sends every message through a link model, in real time: {@code "fnp,baud=9600"}, as {@code --link} takes it. */
    public void slowLink(String model) {
        link.model(model);
    }

    /** Holds back every message while the connections stay open, as if the IOC had hung. Searches are still answered. */
    public void stallLink() {
        link.stall();
    }

    /** Ends a slow or stalled link. What it was holding arrives at once. */
    public void restoreLink() {
        link.restore();
    }

    private synchronized IocRun run() {
        if (run == null) {
            throw new IllegalStateException(
                    "the test IOC is not running; put @RegisterExtension on its field, or call start()");
        }
        return run;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        beforeEach(context);
    }

    /** A shared IOC keeps its records' values from test to test, but not the faults that a test left behind. */
    @Override
    public synchronized void beforeEach(ExtensionContext context) {
        if (owner == null) {
            owner = context.getUniqueId();
        }
        restoreLink();
        start();
    }

    @Override
    public synchronized void afterEach(ExtensionContext context) {
        if (context.getUniqueId().equals(owner)) {
            owner = null;
            close();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        afterEach(context);
    }
}
