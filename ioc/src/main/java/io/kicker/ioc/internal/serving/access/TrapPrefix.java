package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The start of a trapped write's line, up to the PV. In a burst of writes it is the same, and is made only once. */
final class TrapPrefix {
    /** Apart, so that an IOC that traps nothing does not load the formatter. */
    private static final class Time {
        static final DateTimeFormatter FORMAT =
                new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
    }

    private long millis;
    private @Nullable Caller caller;
    private String text = "";

    synchronized String of(long epochNanos, Caller writer) {
        long now = TimeUnit.NANOSECONDS.toMillis(epochNanos);
        if (now != millis || !writer.equals(caller)) {
            millis = now;
            caller = writer;
            var line = new StringBuilder(Time.FORMAT.format(Instant.ofEpochMilli(now)));
            LoggedValue.quote(writer.user(), line.append(" trapped user="));
            text = line + " from=" + writer.address().getHostAddress() + " via=" + writer.protocol() + " pv=";
        }
        return text;
    }
}
