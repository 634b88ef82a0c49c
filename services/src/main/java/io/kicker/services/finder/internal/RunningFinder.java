package io.kicker.services.finder.internal;

import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.receiver.ReceiverOptions;
import io.kicker.services.finder.internal.receiver.RecordReceiver;
import io.kicker.services.finder.internal.records.IocIdentity;
import io.kicker.services.finder.internal.records.RecordLister;
import io.kicker.services.finder.internal.records.RecordVisibility;
import io.kicker.services.finder.internal.rest.RestAccess;
import io.kicker.services.finder.internal.rest.RestApi;
import io.kicker.services.finder.internal.rpc.QueryChannel;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.users.Authenticator;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The finder of one IOC. */
public final class RunningFinder implements Closeable {
    private static final List<String> OPTIONS = Stream.of(
                    List.of("store", "users", "ioc-name", "max-results"),
                    ReceiverOptions.SINGLE,
                    ReceiverOptions.REPEATABLE)
            .flatMap(List::stream)
            .toList();

    private final Store store;
    private final QueryChannel channel;
    private final FinderMaintenance upkeep;
    private @Nullable RecordReceiver receiver;

    private RunningFinder(ServiceContext context, Store store) {
        this.store = store;
        channel = new QueryChannel(store, caller -> RecordVisibility.of(context, caller));
        upkeep = new FinderMaintenance(
                context,
                store,
                () -> new RecordLister(
                        store, IocIdentity.of(option(context.options(), "ioc-name"), context.environment())));
    }

    public static Closeable start(ServiceContext context) throws IOException {
        Map<String, List<String>> options = context.options();
        options.forEach((name, values) -> {
            if (!OPTIONS.contains(name) || (values.size() > 1 && !ReceiverOptions.REPEATABLE.contains(name))) {
                throw new IllegalArgumentException(
                        "finder: '" + name + "' is unknown or repeated; the options are " + OPTIONS);
            }
        });
        String location = option(options, "store");
        if (location == null) {
            throw new IllegalArgumentException(
                    "finder: the option 'store' must name a file, a JDBC URL or " + Store.IN_MEMORY);
        }
        String usersFile = option(options, "users");
        try {
            ReceiverOptions receiving = ReceiverOptions.of(context);
            Authenticator users = usersFile == null ? null : new Authenticator(Path.of(usersFile));
            var finder = new RunningFinder(
                    context,
                    context.isSimulation()
                            ? Store.openCopy(location, context.settings(), maxResults(options))
                            : Store.openWhenPossible(location, context.settings(), maxResults(options)));
            finder.serve(context, users, receiving);
            return finder;
        } catch (FinderException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void serve(ServiceContext context, @Nullable Authenticator users, @Nullable ReceiverOptions receiving)
            throws IOException {
        try {
            upkeep.start();
            context.serve(channel);
            var access = new RestAccess(context, QueryChannel.NAME);
            context.http().ifPresent(routes -> routes.add(RestApi.ROOT, new RestApi(store, users, access)));
            // Real IOCs would take a simulation for their site's receiver.
            if (receiving != null
                    && !context.isSimulation()
                    && !context.network().isSimulation()) {
                receiver = RecordReceiver.start(context, store, receiving);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static int maxResults(Map<String, List<String>> options) {
        String given = option(options, "max-results");
        if (given != null && !given.matches("[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException(
                    "finder: 'max-results' must be a whole number from 1 up, not '" + given + "'");
        }
        return given == null ? Store.DEFAULT_MAX_RESULTS : Integer.parseInt(given);
    }

    private static @Nullable String option(Map<String, List<String>> options, String name) {
        return options.getOrDefault(name, List.of()).stream().findFirst().orElse(null);
    }

    @Override
    public void close() {
        channel.close();
        try (store) {
            if (receiver != null) {
                receiver.close();
            }
            upkeep.close();
        }
    }
}
