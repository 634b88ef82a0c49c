package io.kicker.services.gather.internal;

import io.kicker.channel.Source;
import io.kicker.client.Batch;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * What all the gathers of one IOC share.
 *
 * @param local all the IOC's channels
 * @param hasAccessRules whether the IOC has access rules
 * @param client reads other IOCs for all callers at once, and so as the user "anonymous"
 * @param updates the one thread that makes monitors' updates and ends waits for pulses
 */
record GatherContext(
        GatherSettings settings,
        Settings limits,
        Source local,
        boolean hasAccessRules,
        Client client,
        RemoteWriters writers,
        Clock clock,
        Executor updates) {
    /** Time for five searches. */
    private static final Duration SEARCH = Duration.ofMillis(500);

    /** Runs a task on the thread of the updates, after some nanoseconds. */
    Clock.Timer later(long delay, Runnable task) {
        return clock.schedule(Duration.ofNanos(delay), () -> updates.execute(task));
    }

    /** Searches for names that this IOC does not serve. For each that is found, it gives a sentence that says where. */
    CompletableFuture<Map<String, String>> servedElsewhere(List<String> names) {
        Batch batch = client.batch(names);
        return batch.connectAsync(Options.DEFAULT.withTimeout(SEARCH))
                .thenApply(results -> {
                    Map<String, String> found = new HashMap<>();
                    for (int i = 0; i < names.size(); i++) {
                        String name = names.get(i);
                        batch.connection(i)
                                .ifPresent(connection -> found.put(
                                        name,
                                        "another server, at "
                                                + connection.server().getHostString() + ":"
                                                + connection.server().getPort() + ", answers for " + name));
                    }
                    return found;
                })
                .whenComplete((found, failure) -> batch.close());
    }
}
