package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the item finder. */
final class FinderFlags {
    @Option(
            names = "--finder",
            paramLabel = "STORE",
            description = "Serve the item finder from a file, a JDBC URL or :memory:, and list the records in it.")
    @Nullable
    String store;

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

    /** @throws IllegalArgumentException if the options do not go together */
    void applyTo(IocBuilder builder) {
        var options = new HashMap<String, List<String>>();
        put(options, "store", store);
        put(options, "users", users);
        put(options, "ioc-name", iocName);
        put(options, "max-results", maxResults);
        if (store != null) {
            builder.service("finder", options);
        } else if (!options.isEmpty()) {
            throw new IllegalArgumentException("--users, --ioc-name and --finder-max-results need --finder");
        }
    }

    private static void put(Map<String, List<String>> options, String name, @Nullable Object value) {
        if (value != null) {
            options.put(name, List.of(value.toString()));
        }
    }
}
