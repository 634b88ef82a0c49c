package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the item finder, of gathers, and of services from plug-ins. Any of gather's switches it on. */
final class ServiceFlags {
    /** Naming one of these here would silently replace what its own flags say. */
    private static final Set<String> WITH_OWN_FLAGS = Set.of("finder", "gather");

    @Option(
            names = "--finder",
            paramLabel = "STORE",
            description = "Serve the item finder from a file, a JDBC URL or :memory:, and list the records in it.")
    @Nullable
    String finderStore;

    @Option(names = "--users", paramLabel = "FILE", description = "Who may write to the finder over HTTP.")
    @Nullable
    String users;

    @Option(
            names = "--ioc-name",
            paramLabel = "NAME",
            description = "The IOC's name in the finder. Default: $IOCNAME or $IOC.")
    @Nullable
    String iocName;

    @Option(
            names = "--finder-max-results",
            paramLabel = "N",
            description = "The most channels in one answer. Default: 200000.")
    @Nullable
    Integer maxResults;

    @Mixin
    ReceiverFlags receiver = new ReceiverFlags();

    @Option(names = "--gather", description = "Serve gathers: many PVs as one.")
    boolean gather;

    @Option(names = "--gather-channel", paramLabel = "NAME", description = "The service's channel. Default: gather.")
    List<String> channel = new ArrayList<>();

    @Option(
            names = "--gather-read",
            paramLabel = "GLOB",
            description = "Let callers on other hosts read these PVs of other IOCs.")
    List<String> read = new ArrayList<>();

    @Option(names = "--gather-write", paramLabel = "GLOB", description = "Let puts reach these PVs in other IOCs.")
    List<String> write = new ArrayList<>();

    @Option(
            names = "--gather-prefix",
            paramLabel = "PREFIX",
            description = "What clients' gathers' names must start with.")
    List<String> prefix = new ArrayList<>();

    @Option(names = "--gather-file", paramLabel = "FILE", description = "Serve the gathers that this file declares.")
    List<String> file = new ArrayList<>();

    @Option(
            names = "--gather-store",
            paramLabel = "FILE",
            description = "Where gathers are kept across restarts, on request.")
    List<String> gatherStore = new ArrayList<>();

    @Option(
            names = "--gather-expiry",
            paramLabel = "SECONDS",
            description = "When an unused gather is deleted. Default: 3600.")
    List<String> expiry = new ArrayList<>();

    @Option(names = "--service", paramLabel = "NAME[,k=v...]", description = "Start a service from a plug-in.")
    List<String> specifications = new ArrayList<>();

    /** @throws IllegalArgumentException if the options are wrong, or do not go together */
    void applyTo(IocBuilder builder) {
        Map<String, List<String>> ofFinder = given(Map.of(
                "store",
                one(finderStore),
                "users",
                one(users),
                "ioc-name",
                one(iocName),
                "max-results",
                one(maxResults)));
        var ofReceiver = receiver.options();
        if (finderStore != null) {
            var all = new HashMap<>(ofFinder);
            all.putAll(ofReceiver);
            builder.service("finder", all);
        } else if (!ofReceiver.isEmpty()) {
            throw new IllegalArgumentException("--recceiver needs --finder");
        } else if (!ofFinder.isEmpty()) {
            throw new IllegalArgumentException("--users, --ioc-name and --finder-max-results need --finder");
        }
        Map<String, List<String>> ofGather = given(Map.of(
                "channel",
                channel,
                "read",
                read,
                "write",
                write,
                "prefix",
                prefix,
                "file",
                file,
                "store",
                gatherStore,
                "expiry",
                expiry));
        if (gather || !ofGather.isEmpty()) {
            builder.service("gather", ofGather);
        }
        ofPlugins().forEach(builder::service);
    }

    private static List<String> one(@Nullable Object value) {
        return value == null ? List.of() : List.of(value.toString());
    }

    private static Map<String, List<String>> given(Map<String, List<String>> options) {
        var given = new HashMap<>(options);
        given.values().removeIf(List::isEmpty);
        return given;
    }

    private Map<String, Map<String, List<String>>> ofPlugins() {
        var services = new LinkedHashMap<String, Map<String, List<String>>>();
        for (String specification : specifications) {
            List<String> words = List.of(specification.split(",", -1));
            String name = words.get(0);
            if (WITH_OWN_FLAGS.contains(name)) {
                throw new IllegalArgumentException("--service " + name + ": use --" + name + " and its flags");
            }
            Map<String, List<String>> options = services.computeIfAbsent(name, key -> new LinkedHashMap<>());
            for (String option : words.subList(1, words.size())) {
                int equals = option.indexOf('=');
                if (equals < 1) {
                    throw new IllegalArgumentException("--service " + name + ": '" + option + "' is not KEY=VALUE");
                }
                options.computeIfAbsent(option.substring(0, equals), key -> new ArrayList<>())
                        .add(option.substring(equals + 1));
            }
        }
        return services;
    }
}
