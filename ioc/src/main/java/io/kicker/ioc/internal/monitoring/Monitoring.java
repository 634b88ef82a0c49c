package io.kicker.ioc.internal.monitoring;

import io.kicker.channel.Source;
import io.kicker.ioc.internal.console.WebConsole;
import io.kicker.ioc.internal.hosting.health.Health;
import io.kicker.ioc.internal.hosting.health.Watchdog;
import io.kicker.ioc.internal.hosting.http.HttpListener;
import io.kicker.ioc.internal.metrics.HealthRoute;
import io.kicker.ioc.internal.metrics.MetricsRoute;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.status.IocStatistics;
import io.kicker.ioc.time.Clock;
import io.kicker.ioc.time.SystemClock;
import io.kicker.server.internal.Servers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The ways to see into an IOC. It is made only if the IOC listens for HTTP or has status PVs. */
public final class Monitoring implements AutoCloseable {
    private final Engine engine;
    private final Map<String, String> variables;
    private final IocStatistics vitals;
    private final Watchdog watchdog;

    public Monitoring(
            Engine engine, Health health, Supplier<Optional<Servers>> servers, Map<String, String> variables) {
        this.engine = engine;
        this.variables = variables;
        vitals = new IocStatistics(engine, health, servers);
        watchdog = new Watchdog(variables);
    }

    public IocStatistics vitals() {
        return vitals;
    }

    /** Adds the routes. The console reads through the given channels, which are behind the access rules. */
    public void serve(HttpListener http, Source channels) {
        vitals.health().add("network", () -> Optional.of("the servers have not started yet"));
        http.add("/health", HttpListener.readOnly(new HealthRoute(vitals.health())));
        http.add("/metrics", HttpListener.readOnly(new MetricsRoute(vitals)));
        WebConsole.serve(http, channels, engine.directory(), vitals, variables);
    }

    /** Starts to look for stalls. */
    public void watch(Servers servers, Clock clock) {
        vitals.health()
                .add(
                        "network",
                        watchdog.watch(
                                "a network thread",
                                servers.context().transport().loops()));
        // A clock that is moved by hand stands still on purpose.
        if (clock instanceof SystemClock) {
            Executor scanThread = task -> clock.schedule(Duration.ZERO, task);
            vitals.health().add("scanning", watchdog.watch("the thread of scans and timers", List.of(scanThread)));
        }
    }

    @Override
    public void close() {
        watchdog.close();
    }
}
