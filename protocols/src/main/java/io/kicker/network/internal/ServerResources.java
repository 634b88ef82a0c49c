package io.kicker.network.internal;

import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.network.shared.FreeHeap;
import java.util.List;

/** The limits of one server, and the memory that all its connections share. */
public record ServerResources(Settings settings, MemoryBudget budget, HeapQuota quota) {
    public static final Limit NAME_BYTES = Limit.of("EPICS_KICKER_MAX_NAME_BYTES", 1000, 1 << 16);
    public static final Limit CHANNELS = Limit.of("EPICS_KICKER_MAX_CHANNELS", 2_000_000, 1 << 29);
    public static final Limit REQUESTS = Limit.of("EPICS_KICKER_MAX_REQUESTS", 4_000_000, 1 << 29);
    public static final Limit CONNECTIONS = Limit.of("EPICS_KICKER_MAX_CONNECTIONS", 10_000, 1 << 29);
    public static final Limit STALL_SECONDS = Limit.of("EPICS_KICKER_MAX_STALL_SECONDS", 3);
    public static final Limit STATE_BYTES = Limit.ofHeap("EPICS_KICKER_MAX_STATE_BYTES", 2, Long.MAX_VALUE);
    public static final Limit UNFINISHED_BYTES = Limit.of("EPICS_KICKER_MAX_UNFINISHED_BYTES", 16 << 20);

    public static ServerResources of(Settings settings) {
        // Read now, so that a value out of range stops the start, and not each connection.
        List.of(
                        TcpConnection.MESSAGE_BYTES,
                        NAME_BYTES,
                        CHANNELS,
                        REQUESTS,
                        CONNECTIONS,
                        STALL_SECONDS,
                        UNFINISHED_BYTES)
                .forEach(settings::get);
        FreeHeap heap = settings.text(STATE_BYTES.variable()).isEmpty() ? FreeHeap.OF_JVM : null;
        var quota = new HeapQuota(settings.getLong(STATE_BYTES), heap, System::nanoTime);
        return new ServerResources(settings, new MemoryBudget(settings.getLong(MemoryBudget.BUFFERED_BYTES)), quota);
    }
}
