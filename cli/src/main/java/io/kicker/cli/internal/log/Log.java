package io.kicker.cli.internal.log;

import io.kicker.text.Printable;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Where messages go: one line each, with the time, limited in rate unless it is for debugging. */
final class Log {
    private static final int LONGEST_LINE = 8000;

    private final PrintStream out;
    private final boolean debug;
    private final Throttle throttle;

    Log(PrintStream out, boolean debug, Consumer<Runnable> inAMinute) {
        this.out = out;
        this.debug = debug;
        throttle = new Throttle(inAMinute, summary -> print(Level.WARN, summary));
    }

    /** The least severe level that a logger prints. Libraries speak only of trouble. */
    Level threshold(String logger) {
        if (!logger.startsWith("io.kicker")) {
            return Level.WARN;
        }
        return debug ? Level.DEBUG : Level.INFO;
    }

    void write(String logger, Level level, String template, String message, @Nullable Throwable cause) {
        String text = cause == null ? message : message + ": " + cause + origin(cause);
        if (debug) {
            print(level, logger + " " + text);
            if (cause != null) {
                cause.printStackTrace(out);
            }
        } else if (throttle.admits(logger + " " + template, text)) {
            print(level, text);
        }
    }

    /** Reports what has been left out so far. */
    void reportDropped() {
        throttle.reportDropped();
    }

    private static String origin(Throwable cause) {
        StackTraceElement[] stack = cause.getStackTrace();
        return stack.length == 0 ? "" : ", at " + stack[0];
    }

    private void print(Level level, String text) {
        out.println(
                Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + level + " " + Printable.of(text, LONGEST_LINE));
    }
}
