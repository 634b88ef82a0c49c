package io.kicker.services.gather.internal;

import io.kicker.channel.Caller;
import io.kicker.pvdata.ScalarType;
import io.kicker.services.gather.shared.GatherNames;
import io.kicker.text.Glob;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has decided about the service.
 *
 * @param readOnly whether the store is never written, since it is the real IOC's and this is a simulation
 */
record GatherSettings(
        String channel,
        List<String> readable,
        List<String> writable,
        String prefix,
        List<Path> files,
        @Nullable Path store,
        boolean readOnly,
        Duration expiry) {
    private static final List<String> OPTIONS =
            List.of("channel", "read", "write", "prefix", "file", "store", "expiry");

    static GatherSettings from(Map<String, List<String>> options, boolean readOnly) {
        for (String name : options.keySet()) {
            if (!OPTIONS.contains(name)) {
                throw new IllegalArgumentException("gather has no option " + name + "; it has " + OPTIONS);
            }
        }
        String store = last(options, "store", "");
        double expiry = (Double) ScalarType.DOUBLE.convert(last(options, "expiry", "3600"));
        if (!(expiry >= 1 && expiry <= 1e9)) {
            throw new IllegalArgumentException("the expiry of gathers must be from 1 to 1e9 seconds, not " + expiry);
        }
        return new GatherSettings(
                GatherNames.requireServable(last(options, "channel", "gather")),
                options.getOrDefault("read", List.of()),
                options.getOrDefault("write", List.of()),
                last(options, "prefix", ""),
                options.getOrDefault("file", List.of()).stream().map(Path::of).toList(),
                store.isEmpty() ? null : Path.of(store),
                readOnly,
                Duration.ofMillis((long) (1000 * expiry)));
    }

    private static String last(Map<String, List<String>> options, String name, String otherwise) {
        List<String> values = options.getOrDefault(name, List.of());
        return values.isEmpty() ? otherwise : values.get(values.size() - 1);
    }

    /** Other IOCs see this host's address whoever asked, so their rules on hosts would let any caller through. */
    boolean allowsRemoteRead(String member) {
        return matches(readable, member);
    }

    /** Refuses a caller on another host what {@code --gather-read} does not cover. */
    void checkRemoteRead(Caller caller, Stream<String> pvs) {
        List<String> refused = caller.isOnThisHost()
                ? List.of()
                : pvs.filter(pv -> !allowsRemoteRead(pv)).toList();
        if (!refused.isEmpty()) {
            throw new IllegalArgumentException("you are on another host, and no --gather-read covers these PVs,"
                    + " which are not in this IOC: " + GatherNames.some(refused));
        }
    }

    boolean allowsRemoteWrite(String member) {
        return matches(writable, member);
    }

    private static boolean matches(List<String> globs, String member) {
        String name = GatherNames.withoutProtocol(member);
        return globs.stream().anyMatch(glob -> Glob.matches(glob, name));
    }
}
