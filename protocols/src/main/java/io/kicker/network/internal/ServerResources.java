package io.kicker.network.internal;

import io.kicker.network.shared.FreeHeap;

/** The limits of one server, and the memory that all its connections share. */
public record ServerResources(ConnectionLimits limits, MemoryBudget budget, HeapQuota quota) {
    public static ServerResources of(ConnectionLimits limits) {
        var quota = new HeapQuota(
                limits.stateBytes(), limits.stateFollowsHeap() ? FreeHeap.OF_JVM : null, System::nanoTime);
        return new ServerResources(limits, new MemoryBudget(limits.bufferedBytes()), quota);
    }
}
