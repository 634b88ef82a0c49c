package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.internal.worker.Workers;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.limit.internal.Limit;
import io.kicker.pvdata.PlainValue;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The gather service of one IOC: its channel, and those of its gathers. */
public final class Gathers implements Source, Closeable {
    static final Limit WAITING_CALLS = Limit.of("EPICS_KICKER_MAX_GATHER_CALLS", 1000, 1_000_000);
    static final Limit ONE_OFFS = Limit.of("EPICS_KICKER_MAX_GATHER_ONE_OFFS", 32);
    private static final String READER = "anonymous";
    private static final Duration TIDYING_PERIOD = Duration.ofSeconds(5);

    private final ExecutorService commands = Workers.refusing("kicker-gather-calls", 2, WAITING_CALLS.value());

    /** Its queue holds at most one task for each monitor. */
    private final ExecutorService feeds = Workers.serial("kicker-gather-feeds");

    /** Tidying waits for a change that is writing the store, which must hold up no monitor. It has one task at most. */
    private final ExecutorService tidying = Workers.serial("kicker-gather-tidying");

    private final Semaphore oneOffs = new Semaphore(ONE_OFFS.value());
    private final GatherSettings policy;
    private final GatherContext surroundings;
    private final GatherRegistry registry;

    private Gathers(ServiceContext context) {
        policy = GatherSettings.from(context.options(), context.isSimulation());
        if (context.channels().has(policy.channel())) {
            throw new IllegalArgumentException("there is a PV named " + policy.channel()
                    + " already; give the gather service another with --gather-channel");
        }
        surroundings = new GatherContext(
                policy,
                context.channels(),
                context.hasAccessRules(),
                Client.builder(context.network()).user(READER).build(),
                new RemoteWriters(context.network()),
                context.clock(),
                feeds);
        registry = new GatherRegistry(surroundings);
    }

    public static Gathers start(ServiceContext context) throws IOException {
        var gathers = new Gathers(context);
        try {
            context.serve(gathers);
            gathers.readFiles(context);
            gathers.tidyPeriodically();
            return gathers;
        } catch (IOException | RuntimeException e) {
            gathers.close();
            throw e;
        }
    }

    private void readFiles(ServiceContext context) throws IOException {
        var operator = Caller.ofIoc(Protocol.LOCAL);
        var directory = new FinderDirectory(surroundings, operator);
        var listed = new ArrayList<GatherFile.Listed>();
        for (Path file : policy.files()) {
            listed.addAll(GatherFile.read(file, directory));
        }
        int declared = listed.size();
        Path store = policy.store();
        if (store != null && Files.exists(store)) {
            listed.addAll(GatherFile.read(store, directory));
        } else if (store != null && !policy.readOnly()) {
            // Now, so that a store that cannot be written is found out by the operator and not by a client.
            GatherFile.write(store, List.of());
        }
        if (listed.isEmpty()) {
            return;
        }
        List<String> names = listed.stream()
                .map(each -> each.definition().name())
                .filter(name -> !surroundings.local().has(name))
                .toList();
        Map<String, String> taken = surroundings.servedElsewhere(names).join();
        for (int i = 0; i < listed.size(); i++) {
            GatherDefinition gather = listed.get(i).definition();
            try {
                if (!taken.containsKey(gather.name())) {
                    registry.restore(
                            gather, i < declared ? GatherRegistry.Lifetime.DECLARED : GatherRegistry.Lifetime.KEPT);
                } else if (i >= declared) {
                    registry.keepUnserved(gather);
                }
            } catch (IllegalArgumentException e) {
                throw new LoadException(listed.get(i).location(), String.valueOf(e.getMessage()));
            }
        }
        if (!taken.isEmpty()) {
            String problem =
                    "some gathers are not served, since at the start " + GatherNames.some(List.copyOf(taken.values()));
            LoggerFactory.getLogger(Gathers.class).warn(problem);
            context.addHealthCheck(() -> Optional.of(problem));
        }
    }

    private void tidyPeriodically() {
        try {
            registry.tidy();
            surroundings.deputies().tidy();
        } finally {
            surroundings.clock().schedule(TIDYING_PERIOD, () -> tidying.execute(this::tidyPeriodically));
        }
    }

    @Override
    public boolean has(String name) {
        return name.equals(policy.channel()) || registry.find(name) != null;
    }

    @Override
    public boolean has(String name, Protocol protocol) {
        if (protocol != Protocol.CA) {
            return has(name);
        }
        GatherRegistry.Entry entry = registry.find(name);
        return entry != null && PlainValue.isIn(entry.definition().type());
    }

    @Override
    public @Nullable Channel open(String name, Caller caller, Channel.Listener listener) {
        if (name.equals(policy.channel())) {
            return new ServiceChannel(registry, surroundings, commands, oneOffs, caller);
        }
        GatherRegistry.Entry entry = registry.find(name);
        return entry == null ? null : entry.gather().open(caller, listener);
    }

    @Override
    public Collection<String> names() {
        return Stream.concat(
                        Stream.of(policy.channel()),
                        registry.all().stream().map(entry -> entry.definition().name()))
                .toList();
    }

    @Override
    public long revision() {
        return registry.revision();
    }

    @Override
    public void close() {
        commands.shutdownNow();
        feeds.shutdownNow();
        tidying.shutdownNow();
        registry.close();
        surroundings.deputies().close();
        surroundings.client().close();
    }
}
