package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.client.Client;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.limit.Limit;
import io.kicker.pvdata.PlainValue;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.services.internal.worker.Workers;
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

    private final ExecutorService commands;

    /** Its queue holds a few tasks at most for each monitor and get. */
    private final ExecutorService updates = Workers.serial("kicker-gather-feeds");

    /** Tidying waits for a change that is writing the store, which must hold up no monitor. It has one task at most. */
    private final ExecutorService tidying = Workers.serial("kicker-gather-tidying");

    private final Semaphore oneOffs;
    private final GatherSettings settings;
    private final GatherContext context;
    private final GatherRegistry registry;

    private Gathers(ServiceContext ioc) {
        settings = GatherSettings.from(ioc.options(), ioc.isSimulation());
        if (ioc.channels().has(settings.channel())) {
            throw new IllegalArgumentException("there is a PV named " + settings.channel()
                    + " already; give the gather service another with --gather-channel");
        }
        commands = Workers.refusing("kicker-gather-calls", 2, ioc.settings().get(WAITING_CALLS));
        oneOffs = new Semaphore(ioc.settings().get(ONE_OFFS));
        context = new GatherContext(
                settings,
                ioc.settings(),
                ioc.channels(),
                ioc.hasAccessRules(),
                Client.builder(ioc.network()).user(READER).build(),
                new RemoteWriters(ioc.network()),
                ioc.clock(),
                updates);
        registry = new GatherRegistry(context);
    }

    public static Gathers start(ServiceContext ioc) throws IOException {
        var gathers = new Gathers(ioc);
        try {
            ioc.serve(gathers);
            gathers.readFiles(ioc);
            gathers.tidyPeriodically();
            return gathers;
        } catch (IOException | RuntimeException e) {
            gathers.close();
            throw e;
        }
    }

    private void readFiles(ServiceContext ioc) throws IOException {
        var operator = Caller.ofIoc(Protocol.LOCAL);
        var directory = new FinderDirectory(context, operator);
        var listed = new ArrayList<GatherFile.Listed>();
        for (Path file : settings.files()) {
            listed.addAll(GatherFile.read(file, directory, context.limits()));
        }
        int declared = listed.size();
        Path store = settings.store();
        if (store != null && Files.exists(store)) {
            listed.addAll(GatherFile.read(store, directory, context.limits()));
        } else if (store != null && !settings.readOnly()) {
            // Now, so that a store that cannot be written is found out by the operator and not by a client.
            GatherFile.write(store, List.of());
        }
        if (listed.isEmpty()) {
            return;
        }
        List<String> names = listed.stream()
                .map(each -> each.definition().name())
                .filter(name -> !context.local().has(name))
                .toList();
        Map<String, String> taken = context.servedElsewhere(names).join();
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
            ioc.addHealthCheck(() -> Optional.of(problem));
        }
    }

    private void tidyPeriodically() {
        try {
            registry.tidy();
            context.writers().tidy();
        } finally {
            context.clock().schedule(TIDYING_PERIOD, () -> tidying.execute(this::tidyPeriodically));
        }
    }

    @Override
    public boolean has(String name) {
        return name.equals(settings.channel()) || registry.find(name) != null;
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
        if (name.equals(settings.channel())) {
            return new ServiceChannel(registry, context, commands, oneOffs, caller);
        }
        GatherRegistry.Entry entry = registry.find(name);
        return entry == null ? null : entry.gather().open(caller, listener);
    }

    @Override
    public Collection<String> names() {
        return Stream.concat(
                        Stream.of(settings.channel()),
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
        updates.shutdownNow();
        tidying.shutdownNow();
        registry.close();
        context.writers().close();
        context.client().close();
    }
}
