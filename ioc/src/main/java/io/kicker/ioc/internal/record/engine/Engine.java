package io.kicker.ioc.internal.record.engine;

import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What the records of one database share, and their way from being loaded to running. */
public final class Engine implements AutoCloseable {
    private static final double LONGEST_DELAY_SECONDS = 1e9;

    final Object merging = new Object();

    private final Clock clock;
    private final Supplier<Settings> settings;
    private final RecordDirectory directory = new RecordDirectory();
    private final EngineThreads threads;
    private final Scans scans;
    private final BreakTables breakTables = new BreakTables();
    private final LongAdder refusedLinkWrites = new LongAdder();
    private final LongAdder droppedLinkWrites = new LongAdder();
    private final LongAdder droppedInterrupts = new LongAdder();

    @SuppressWarnings("ThreadLocalUsage") // each database has its own
    private final ThreadLocal<DeferredTasks> deferredTasks = ThreadLocal.withInitial(DeferredTasks::new);

    private ExternalLinks externalLinks = ExternalLinks.NONE;
    private Consumer<String> traces = line -> {};
    private List<DbRecord> records = List.of();
    private volatile List<DbRecord> mayHavePini = List.of();
    private volatile boolean shared;
    private volatile boolean closed;

    public Engine(Clock clock, Supplier<Settings> settings) {
        this.clock = clock;
        this.settings = settings;
        threads = new EngineThreads(clock);
        scans = new Scans(clock, threads);
    }

    public Clock clock() {
        return clock;
    }

    /** The IOC's settings at this moment, since a script may change them between two loads. */
    public Settings settings() {
        return settings.get();
    }

    public RecordDirectory directory() {
        return directory;
    }

    public EngineThreads threads() {
        return threads;
    }

    public Scans scans() {
        return scans;
    }

    /** Counts links' writes that their target refused, or else those that never reached it or were not answered. */
    public LongAdder failedLinkWrites(boolean refused) {
        return refused ? refusedLinkWrites : droppedLinkWrites;
    }

    public LongAdder droppedInterrupts() {
        return droppedInterrupts;
    }

    public BreakTables breakTables() {
        return breakTables;
    }

    ExternalLinks externalLinks() {
        return externalLinks;
    }

    /** Says who serves the links that leave the database. It must come before the first file is loaded. */
    public void setExternalLinks(ExternalLinks links) {
        externalLinks = links;
    }

    /**
     * Makes the records ready to be processed.
     *
     * @param bindDevice runs first, for each record
     * @param connectDevices runs once the records have their sizes
     */
    public void initialise(Step bindDevice, Runnable connectDevices) {
        scans.limitPosts(settings());
        // A large database does not fit in the cache, so each pass over it is costly, however little it does.
        records = byType(directory.loaded());
        List<DbRecord> linked = new ArrayList<>();
        List<DbRecord> withPini = new ArrayList<>();
        for (DbRecord record : records) {
            bindDevice.run(record);
            record.makeRoom();
            Alarms.initialise(record);
            runAll(record.type().fields.sizing, record);
            if (record.linked) {
                linked.add(record);
            }
            if (record.common.pini.isSet(record)) {
                withPini.add(record);
            }
        }
        mayHavePini = withPini;
        connectDevices.run();
        for (DbRecord record : linked) {
            for (LinkField link : record.type().fields.links) {
                link.resolve(record);
            }
        }
        shared = true;
        Step start = this::start;
        records.forEach(record -> record.locked(start));
    }

    /** Base goes through its records type by type, and databases rely on that order within a phase. */
    private static List<DbRecord> byType(List<DbRecord> records) {
        Map<String, List<DbRecord>> ofType = records.stream()
                .collect(Collectors.groupingBy(record -> record.type().name()));
        List<DbRecord> sorted = new ArrayList<>(records.size());
        new TreeMap<>(ofType).values().forEach(sorted::addAll);
        return sorted;
    }

    private void start(DbRecord record) {
        record.type().steps();
        runAll(record.type().fields.starting, record);
        scans.updateList(record);
        if (record.linked) {
            record.type().fields.links.forEach(link -> link.link(record).start());
        }
    }

    void piniChanged() {
        mayHavePini = records;
    }

    private static void runAll(List<Step> steps, DbRecord record) {
        for (Step step : steps) {
            step.run(record);
        }
    }

    /** Processes the records that have the given choice of PINI, phase by phase. */
    public void processInitial(String pini) {
        List<DbRecord> due = new ArrayList<>();
        for (DbRecord record : mayHavePini) {
            if (record.common.pini.isSet(record)
                    && record.common.pini.text(record).equals(pini)) {
                due.add(record);
            }
        }
        due.sort(Comparator.comparingInt(record -> record.common.phas.getInt(record)));
        due.forEach(DbRecord::process);
    }

    /**
     * Runs a task after a delay, unless the database has been closed by then. It runs on the clock's own thread, so it
     * must take no record's lock; for that, see {@link DbRecord#after}.
     */
    public Clock.Timer after(double seconds, Runnable task) {
        return after(clock, seconds, task);
    }

    /** As {@link #after(double, Runnable)}, on one of the {@link #threads}. */
    public Clock.Timer after(Clock thread, double seconds, Runnable task) {
        long nanos = Math.round(Math.min(seconds, LONGEST_DELAY_SECONDS) * 1e9);
        return thread.scheduleAt(clock.nanoTime() + Math.max(0, nanos), () -> {
            if (!closed) {
                task.run();
            }
        });
    }

    void runDeferred(List<Runnable> tasks) {
        deferredTasks.get().run(tasks, this);
    }

    /** Says where TPRO's lines go. */
    public void traceTo(Consumer<String> lines) {
        traces = lines;
    }

    void trace(String event) {
        traces.accept(Thread.currentThread().getName() + ": " + event);
    }

    /** Whether loading has ended, so that records need their locks. */
    boolean isShared() {
        return shared;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Ends scans and delays, and lets go of links. */
    @Override
    public void close() {
        closed = true;
        scans.stop();
        for (DbRecord record : records) {
            record.locked(self ->
                    self.type().fields.links.forEach(link -> link.link(self).close()));
        }
    }
}
