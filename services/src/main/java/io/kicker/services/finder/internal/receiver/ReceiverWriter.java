package io.kicker.services.finder.internal.receiver;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.internal.worker.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the receiver's changes to the store on one thread, in the order in which IOCs came and went. */
final class ReceiverWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReceiverWriter.class);
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(5);

    /** The ticks for which an IOC stays active after it was asked to upload again. */
    private static final int TICKS_TO_RETURN = 4;

    /** A listed IOC, and the others that had some of its names before. */
    private record Listed(Runnable disconnect, Set<String> displaced) {}

    private record Waiting(Upload upload, Runnable disconnect, Runnable whenDone) {}

    private final ExecutorService thread = Workers.serial("kicker-recceiver-store");
    private final AtomicBoolean tickWaits = new AtomicBoolean();
    private final ReceivedItems items;
    private final Map<String, Listed> listed = new HashMap<>();
    private final Set<String> recalled = new HashSet<>();

    /** The IOCs that are gone but still active in the store, each with the tick at which that is to change. */
    private final Map<String, Long> gone = new LinkedHashMap<>();

    /** The uploads that wait for the thread, if the next may join them. It is guarded by this. */
    private @Nullable List<Waiting> openBatch;

    private long ticks;
    private boolean swept;
    private volatile boolean closed;

    ReceiverWriter(ReceivedItems items) {
        this.items = items;
    }

    /** If the store fails, the IOC is disconnected, and so comes again. */
    synchronized void list(Upload upload, Runnable disconnect, Runnable whenDone) {
        if (openBatch == null) {
            var batch = new ArrayList<Waiting>();
            openBatch = batch;
            thread.execute(() -> store(batch));
        }
        openBatch.add(new Waiting(upload, disconnect, whenDone));
    }

    private void store(List<Waiting> batch) {
        synchronized (this) {
            openBatch = null;
        }
        try {
            sweep();
            for (Waiting each : batch) {
                String iocId = each.upload().iocId();
                if (gone.containsKey(iocId)) {
                    deactivate(iocId);
                }
                // Noted first, since a commit that fails may have been made.
                listed.put(iocId, new Listed(each.disconnect(), new HashSet<>()));
            }
            if (!closed) {
                items.list(batch.stream().map(Waiting::upload).toList())
                        .forEach((iocId, others) -> Objects.requireNonNull(listed.get(iocId))
                                .displaced()
                                .addAll(others));
            }
        } catch (FinderException e) {
            for (Waiting each : batch) {
                LOG.warn(
                        "The IOC at {} is not listed in the finder yet: {}",
                        each.upload().iocId(),
                        e.getMessage());
                each.disconnect().run();
            }
        } finally {
            batch.forEach(each -> each.whenDone().run());
        }
    }

    synchronized void disconnected(String iocId) {
        // A later upload must not overtake this, since it may come from the same address.
        openBatch = null;
        thread.execute(() -> {
            if (listed.containsKey(iocId)) {
                gone.put(iocId, ticks + (recalled.remove(iocId) ? TICKS_TO_RETURN : 0));
                catchUp();
            }
        });
    }

    /** Does what is due, and what failed before. */
    void tick() {
        if (tickWaits.compareAndSet(false, true)) {
            thread.execute(() -> {
                tickWaits.set(false);
                ticks++;
                catchUp();
            });
        }
    }

    private void catchUp() {
        try {
            sweep();
            Map.copyOf(gone).forEach((iocId, due) -> {
                if (due <= ticks && !closed) {
                    deactivate(iocId);
                }
            });
        } catch (FinderException e) {
            LOG.debug("IOCs that stopped stay Active until the store works", e);
        }
    }

    /** An earlier run may have left items active. Those of IOCs that still run are listed again after this. */
    private void sweep() {
        while (!swept && !closed) {
            swept = !items.deactivateSome(null);
        }
    }

    private void deactivate(String iocId) {
        boolean any = false;
        while (items.deactivateSome(iocId)) {
            any = true;
        }
        gone.remove(iocId);
        Listed stopped = listed.remove(iocId);
        if (any && stopped != null) {
            stopped.displaced().forEach(this::recall);
        }
    }

    /** The IOC still serves names that have just become inactive. Only a new upload can say which they are. */
    private void recall(String iocId) {
        Listed other = listed.get(iocId);
        if (other != null && !gone.containsKey(iocId)) {
            recalled.add(iocId);
            other.disconnect().run();
        }
    }

    /** Nobody follows the IOCs from now on, so their items become inactive. If time runs out, the next start does the rest. */
    @Override
    public void close() {
        closed = true;
        long end = System.nanoTime() + LONGEST_CLOSE.toNanos();
        thread.execute(() -> {
            try {
                boolean more = true;
                while (more && System.nanoTime() - end < 0) {
                    more = items.deactivateSome(null);
                }
            } catch (FinderException e) {
                LOG.warn("Other IOCs' records stay Active in the finder: {}", e.getMessage());
            }
        });
        thread.shutdown();
        try {
            if (!thread.awaitTermination(2 * LONGEST_CLOSE.toSeconds(), TimeUnit.SECONDS)) {
                thread.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
