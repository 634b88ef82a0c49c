package io.kicker.cli.internal.log;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** Binds SLF4J to the {@link Log} on standard error, in a process that has {@linkplain #choose chosen} it. */
public final class LogProvider extends NOP_FallbackServiceProvider {
    private static final String DEBUG = "kicker.debug";

    private final Log log = new Log(System.err, Boolean.getBoolean(DEBUG), LogProvider::inAMinute);
    private final Map<String, Logger> loggers = new ConcurrentHashMap<>();

    /** Call it before anything logs. A provider that the user has named with {@code -Dslf4j.provider} is kept. */
    public static void choose(boolean debug) {
        System.getProperties().putIfAbsent("slf4j.provider", LogProvider.class.getName());
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN");
        System.setProperty(DEBUG, String.valueOf(debug));
    }

    private static void inAMinute(Runnable task) {
        CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(task);
    }

    @Override
    public void initialize() {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(log::reportDropped, "kicker-log"));
        } catch (IllegalStateException alreadyStopping) {
            // The first message came during the shutdown. It is printed all the same.
        }
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> loggers.computeIfAbsent(name, unseen -> new NamedLogger(name, log));
    }
}
