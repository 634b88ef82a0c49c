package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options of the gather service. Each of them switches it on. */
final class GatherFlags {
    @Option(names = "--gather", description = "Serve gathers: many PVs as one.")
    boolean enabled;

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
    List<String> store = new ArrayList<>();

    @Option(
            names = "--gather-expiry",
            paramLabel = "SECONDS",
            description = "When an unused gather is deleted. Default: 3600.")
    List<String> expiry = new ArrayList<>();

    void applyTo(IocBuilder builder) {
        var options = new HashMap<>(Map.of(
                "channel", channel, "read", read, "write", write, "prefix", prefix, "file", file, "store", store,
                "expiry", expiry));
        options.values().removeIf(List::isEmpty);
        if (enabled || !options.isEmpty()) {
            builder.service("gather", options);
        }
    }
}
