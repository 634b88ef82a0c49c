package io.kicker.drivers.port.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a port traces, and how, with asyn's masks.
 *
 * @param mask which kinds of line are printed; see the constants of {@link Trace}
 * @param ioMask how bytes are shown: 1 or 2 with escapes, 4 in hexadecimal
 * @param infoMask what a line starts with: 1 the time, 8 the thread. The port and the record are always named
 * @param truncateSize the most bytes that a line shows
 * @param file where lines are added; null for the IOC's console
 */
public record TraceSettings(
        int mask,
        int ioMask,
        int infoMask,
        int truncateSize,
        @Nullable Path file) {
    static final TraceSettings DEFAULT = new TraceSettings(Trace.ERROR, 0, 1, 80, null);

    public TraceSettings withMask(int value) {
        return new TraceSettings(value, ioMask, infoMask, truncateSize, file);
    }

    public TraceSettings withIoMask(int value) {
        return new TraceSettings(mask, value, infoMask, truncateSize, file);
    }

    public TraceSettings withInfoMask(int value) {
        return new TraceSettings(mask, ioMask, value, truncateSize, file);
    }

    public TraceSettings withTruncateSize(int value) {
        return new TraceSettings(mask, ioMask, infoMask, Math.max(0, value), file);
    }

    public TraceSettings withFile(@Nullable Path value) {
        return new TraceSettings(mask, ioMask, infoMask, truncateSize, value);
    }
}
