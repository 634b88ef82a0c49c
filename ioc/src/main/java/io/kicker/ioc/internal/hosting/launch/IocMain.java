package io.kicker.ioc.internal.hosting.launch;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import io.kicker.network.internal.HostNames;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An IOC for child processes, which needs no command-line library:
 * {@code [-S] [-m MACROS] [-d FILE]... [-a FILE] [--network site|local|simulation] [--low-latency]
 * [--service NAME[,KEY=VALUE]...]...}.
 * Without {@code -S} it ends with its standard input, and so with its parent.
 */
public final class IocMain {
    private IocMain() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        HostNames.lookUpAfresh();
        IocBuilder builder = Ioc.builder().console(writer(System.out), writer(System.err));
        Deque<String> words = new ArrayDeque<>(List.of(args));
        String macros = "";
        boolean headless = false;
        while (!words.isEmpty()) {
            String flag = words.remove();
            switch (flag) {
                case "-S" -> headless = true;
                case "--low-latency" -> builder.lowLatency();
                case "-m" -> macros = valueOf(flag, words);
                case "-d" -> builder.load(Path.of(valueOf(flag, words)), macros);
                case "-a" -> builder.accessRules(Path.of(valueOf(flag, words)), macros);
                case "--network" -> builder.network(network(valueOf(flag, words)));
                case "--service" -> addService(builder, valueOf(flag, words));
                default -> throw new IllegalArgumentException("unknown argument " + flag);
            }
        }
        try (Ioc ioc = builder.prepare()) {
            IocProcess.closeOnExit(ioc);
            ioc.start();
            if (headless) {
                ioc.awaitShutdown();
            } else {
                IocProcess.awaitEnd(System.in);
            }
        }
    }

    private static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }

    private static String valueOf(String flag, Deque<String> words) {
        if (words.isEmpty()) {
            throw new IllegalArgumentException(flag + " needs a value");
        }
        return words.remove();
    }

    private static Network network(String name) {
        return switch (name) {
            case "site" -> Network.site();
            case "local" -> Network.local();
            case "simulation" -> Network.simulation();
            default -> throw new IllegalArgumentException("--network is site, local or simulation, not " + name);
        };
    }

    private static void addService(IocBuilder builder, String text) {
        List<String> words = List.of(text.split(","));
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (String option : words.subList(1, words.size())) {
            String[] pair = option.split("=", 2);
            options.computeIfAbsent(pair[0], key -> new ArrayList<>()).add(pair.length > 1 ? pair[1] : "");
        }
        builder.service(words.get(0), options);
    }
}
