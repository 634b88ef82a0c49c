package io.kicker.drivers.stream.internal.device;

import io.kicker.channel.ChannelException;
import io.kicker.drivers.port.internal.Ports;
import io.kicker.ioc.device.DriverContext;
import io.kicker.pvdata.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Prints failures and traces, as the variables {@code streamError}, {@code streamDebug} and their like say. */
final class StreamLog {
    private final DriverContext context;
    private final StreamPlugin variables;
    private volatile @Nullable Path file;

    StreamLog(DriverContext context, StreamPlugin variables) {
        this.context = context;
        this.variables = variables;
    }

    /** Starts a file afresh. With no name, lines go to the console again. */
    void setFile(String name) {
        try {
            file = name.isEmpty() ? null : Files.writeString(context.directory().resolve(name), "");
        } catch (IOException e) {
            throw new ChannelException(name + " cannot be written: " + e);
        }
    }

    boolean isDebugging() {
        return variables.debug.get() != 0;
    }

    void trace(String record, String text) {
        String time = variables.timeStamped.get() == 0
                ? ""
                : Instant.EPOCH.plusNanos(context.clock().epochNanos()) + " ";
        Ports.of(context).traces().write(file, time + record + ": " + text);
    }

    /** One record's failures. A run of the same kind is printed once. It belongs to the port's loop. */
    final class Failures {
        private final String record;
        private @Nullable Condition present;
        private @Nullable Condition printed;
        private long printedAt;

        Failures(String record) {
            this.record = record;
        }

        /** @param failure null for a success */
        void note(@Nullable StreamException failure) {
            Condition before = present;
            present = failure == null || failure.isForeseen() ? null : failure.condition();
            if (failure == null || present == null || present == before || variables.errors.get() == 0) {
                return;
            }
            long now = context.clock().nanoTime();
            if (present != printed || now - printedAt >= TimeUnit.SECONDS.toNanos(variables.errorDeadTime.get())) {
                printed = present;
                printedAt = now;
                LoggerFactory.getLogger(StreamLog.class).warn("{} failed: {}", record, failure.report());
                if (file != null) {
                    trace(record, failure.report());
                }
            }
        }
    }
}
