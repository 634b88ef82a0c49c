package io.kicker.bench.internal.server;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.http.HttpOptions;
import io.kicker.models.live.LiveLink;
import io.kicker.network.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Stands in for {@code kicker ioc} in {@code benchmarks.jar}. It knows only the flags that the harnesses give. */
public final class StandInIoc {
    private StandInIoc() {}

    public static void main(String[] args) throws InterruptedException {
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        var output = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        IocBuilder builder = Ioc.builder().console(output, output);
        try (Ioc ioc = configure(builder, List.of(args).iterator()).start()) {
            ioc.awaitShutdown();
        } catch (IOException | IllegalArgumentException e) {
            output.println(e.getMessage());
            System.exit(1);
        }
    }

    private static IocBuilder configure(IocBuilder builder, Iterator<String> words) throws IOException {
        while (words.hasNext()) {
            String flag = words.next();
            switch (flag) {
                case "-S" -> {}
                case "-d" -> builder.load(Path.of(words.next()));
                case "--network" -> builder.network(words.next().equals("site") ? Network.site() : Network.local());
                case "--link" -> LiveLink.of(words.next()).attachTo(builder);
                case "--gather-write" -> builder.service("gather", Map.of("write", List.of(words.next())));
                case "--finder" -> builder.service("finder", Map.of("store", List.of(words.next())));
                case "--http" -> builder.http(HttpOptions.at(words.next()));
                default -> throw new IllegalArgumentException("unknown flag " + flag);
            }
        }
        return builder;
    }
}
