package io.kicker.services.finder.internal;

import io.kicker.ioc.service.RecordInfo;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.records.RecordLister;
import io.kicker.services.finder.internal.records.RecordVisibility;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.internal.worker.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the IOC's records listed as they come and go, and reports when the store fails or recovers. */
final class FinderMaintenance implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FinderMaintenance.class);
    private static final Duration TICK = Duration.ofSeconds(1);

    /** A listing goes through all records, so the next waits this many times as long as it took. */
    private static final int REST = 10;

    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    /** How often the store is told which records are restricted. This IOC's own finder asks the rules each time. */
    private static final Duration RIGHTS_PERIOD = Duration.ofSeconds(10);

    private final ServiceContext context;
    private final Store store;
    private final Supplier<RecordLister> listers;
    private final Instant started = Instant.now();
    private final ExecutorService thread = Workers.serial("kicker-finder-upkeep", 1);
    private @Nullable RecordLister lister;
    private @Nullable Long listedRevision;
    private Set<String> listedRestricted = Set.of();
    private long rightsCheckedAt;
    private long restsUntil;
    private boolean closed;
    private volatile boolean failing;

    FinderMaintenance(ServiceContext context, Store store, Supplier<RecordLister> listers) {
        this.context = context;
        this.store = store;
        this.listers = listers;
        restsUntil = context.clock().nanoTime();
    }

    /** Lists the records before it returns, unless the store is unavailable. */
    synchronized void start() {
        try {
            if (store.problem().isEmpty()) {
                listIfChanged();
            }
            report(store.problem());
        } catch (FinderException e) {
            if (e.reason() != FinderException.Reason.UNAVAILABLE) {
                throw e;
            }
            report(Optional.ofNullable(e.getMessage()));
        }
        context.addHealthCheck(
                () -> Optional.of("its store fails; the log says why").filter(problem -> failing));
        context.clock().schedule(TICK, this::tick);
    }

    private void tick() {
        if (!thread.isShutdown()) {
            context.clock().schedule(TICK, this::tick);
            thread.execute(this::tend);
        }
    }

    private synchronized void tend() {
        long began = context.clock().nanoTime();
        if (closed || began - restsUntil < 0) {
            return;
        }
        try {
            if (store.problem().isPresent()) {
                report(store.problem());
                store.probe();
            }
            listIfChanged();
            report(Optional.empty());
        } catch (FinderException e) {
            report(Optional.ofNullable(e.getMessage()));
        }
        long ended = context.clock().nanoTime();
        restsUntil = ended + Math.min(REST * (ended - began), LONGEST_REST.toNanos());
    }

    private void listIfChanged() {
        long revision = context.recordsRevision();
        long now = context.clock().nanoTime();
        boolean sameRecords = listedRevision != null && listedRevision == revision;
        if (sameRecords && (!context.hasAccessRules() || now - rightsCheckedAt < RIGHTS_PERIOD.toNanos())) {
            return;
        }
        List<RecordInfo> records = context.records();
        Set<String> restricted = RecordVisibility.restricted(context, records);
        // An IOC that has never had records must not remove those of another IOC with its name.
        if ((lister != null || !records.isEmpty()) && !(sameRecords && restricted.equals(listedRestricted))) {
            lister = lister == null ? listers.get() : lister;
            lister.list(records, restricted, started);
        }
        listedRevision = revision;
        listedRestricted = restricted;
        rightsCheckedAt = now;
    }

    private void report(Optional<String> problem) {
        if (problem.isPresent() && !failing) {
            LOG.error("The finder's store fails, and is tried again: {}", problem.get());
        } else if (problem.isEmpty() && failing) {
            LOG.warn("The finder's store works again");
        }
        failing = problem.isPresent();
    }

    @Override
    public synchronized void close() {
        closed = true;
        thread.shutdown();
        try {
            if (lister != null) {
                lister.markStopped();
            }
        } catch (FinderException e) {
            LOG.warn("The IOC's records stay Active in the finder: {}", e.getMessage());
        }
    }
}
