package io.kicker.cli.internal;

import io.kicker.cli.internal.ioc.IocProcess;
import io.kicker.cli.internal.log.LogProvider;
import io.kicker.cli.internal.option.Invocation;
import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.network.shared.HostNames;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Sets up the process, and runs the command line in it. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Invocation invocation = setUp(args);
        System.exit(Kicker.run(serves(args) ? forServing(invocation) : invocation, args));
    }

    private static boolean serves(String... args) {
        var words = new ArrayList<>(List.of(args));
        words.remove("--debug");
        return words.indexOf("ioc") == 0 || Collections.indexOfSubList(words, List.of("model", "proxy")) == 0;
    }

    private static Invocation forServing(Invocation plain) {
        try {
            IocOutput output = IocProcess.takeOver();
            return new Invocation(plain.environment(), plain.in(), output.results(), output.errors(), plain.terminal());
        } catch (IllegalArgumentException badLimit) {
            plain.err().println("kicker: " + badLimit.getMessage());
            System.exit(KickerCommand.FAILED);
            throw badLimit;
        }
    }

    static Invocation setUp(String... args) {
        LogProvider.choose(List.of(args).contains("--debug"));
        setDefault("io.netty.leakDetection.level", "disabled");
        // With the manifest's Add-Opens, Netty takes memory without clearing it, so what it has not used is not
        // resident.
        setDefault("io.netty.tryReflectionSetAccessible", "true");
        setDefault("io.netty.allocator.type", "pooled"); // as every socket has; the other would be built for nothing
        setDefault("io.netty.jfr.enabled", "false");
        HostNames.lookUpAfresh();
        return new Invocation(
                System.getenv(), System.in, writer(FileDescriptor.out), writer(FileDescriptor.err), isTerminal());
    }

    private static void setDefault(String property, String value) {
        System.getProperties().putIfAbsent(property, value);
    }

    /** Not through System.out, which would hide a closed pipe from {@link PrintWriter#checkError}. */
    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8)), true);
    }

    @SuppressWarnings("SystemConsoleNull") // on the oldest supported JDKs, null is the only sign
    private static boolean isTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
