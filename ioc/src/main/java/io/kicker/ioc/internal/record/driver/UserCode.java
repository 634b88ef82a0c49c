package io.kicker.ioc.internal.record.driver;

import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.EngineThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The devices and routines of one database, and the threads that they run on. */
public final class UserCode implements AutoCloseable {
    // The start waits for first values while they keep coming, so that records that read them at PINI find them.
    private static final Duration LONGEST_GAP = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

    private final Engine engine;
    private final Map<String, Routine> routines = new ConcurrentHashMap<>();
    private final Map<String, UserPool> pools = new ConcurrentHashMap<>();
    private final Map<String, List<PluginDriver>> drivers = new LinkedHashMap<>();
    private final UserThreads activity = new UserThreads();
    private final List<ThreadPoolExecutor> interrupts =
            EngineThreads.PRIORITIES.stream().map(this::interruptThread).toList();
    private Function<String, @Nullable Routine> missingRoutine = name -> null;

    public UserCode(Engine engine) {
        this.engine = engine;
    }

    private ThreadPoolExecutor interruptThread(String priority) {
        var pool = activity.pool(1, 1, new LinkedBlockingQueue<>(), task -> daemon("interrupts-" + priority, task));
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        return pool;
    }

    public UserThreads activity() {
        return activity;
    }

    public void addRoutine(String name, Routine routine) {
        routines.put(name, routine);
    }

    /** Says what stands in for a routine that nobody has added. */
    public void setMissingRoutine(Function<String, @Nullable Routine> standIn) {
        missingRoutine = standIn;
    }

    public @Nullable Routine routine(String name) {
        Routine routine = routines.get(name);
        return routine == null ? missingRoutine.apply(name) : routine;
    }

    /** Gives a record its device support, which is not called until {@link #connect}. */
    public void bind(DbRecord record, String name, DeviceSupport support) {
        var driver = new PluginDriver(record, name, support, this);
        record.setDriver(driver);
        drivers.computeIfAbsent(name, key -> new ArrayList<>()).add(driver);
    }

    /** Has each record judged by its device support, and hands on what that throws. */
    public void check(BiConsumer<DbRecord, Exception> faults) {
        forEachDriver(driver -> driver.check(faults));
        drivers.clear();
    }

    /** Connects the devices of all records, before those start. One that hangs is left to finish while the IOC runs. */
    public void connect() {
        callAll("connect", PluginDriver::connect);
        forEachDriver(PluginDriver::takeConnection);
    }

    /** Starts the devices of records that have started, and waits briefly for their first values. */
    public void start() {
        BlockingQueue<Boolean> outcomes = new LinkedBlockingQueue<>();
        var fetching = new AtomicInteger();
        forEachDriver(driver -> fetching.addAndGet(driver.start(outcomes::add) ? 1 : 0));
        long end = System.nanoTime() + LONGEST_WAIT.toNanos();
        long gapEnd = System.nanoTime() + LONGEST_GAP.toNanos();
        try {
            while (fetching.getAndDecrement() > 0) {
                long now = System.nanoTime();
                Boolean arrived = outcomes.poll(Math.min(end - now, gapEnd - now), TimeUnit.NANOSECONDS);
                if (arrived == null) {
                    return;
                }
                gapEnd = arrived ? System.nanoTime() + LONGEST_GAP.toNanos() : gapEnd;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void forEachDriver(Consumer<PluginDriver> action) {
        drivers.values().forEach(ofKind -> ofKind.forEach(action));
    }

    private void callAll(String verb, Consumer<PluginDriver> action) {
        if (!drivers.isEmpty()) {
            for (PluginDriver driver :
                    new DeviceRound(drivers, action).run(engine.settings().get(UserPool.MOST_THREADS))) {
                LoggerFactory.getLogger(UserCode.class).warn("The device of {} does not {}; going on", driver, verb);
            }
        }
    }

    UserPool pool(String name) {
        return pools.computeIfAbsent(name, key -> new UserPool(engine, activity, task -> daemon("call-" + name, task)));
    }

    /** Runs a task for an interrupt when scans run, on the thread of the record's PRIO. Each record has few such tasks. */
    void whenScanning(DbRecord record, Runnable task) {
        engine.scans().whenRunning(() -> interrupts.get(record.priority()).execute(task));
    }

    static Thread daemon(String name, Runnable task) {
        var thread = new Thread(task, "kicker-" + name);
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void close() {
        interrupts.forEach(ThreadPoolExecutor::shutdownNow);
        pools.values().forEach(UserPool::close);
        callAll("close", PluginDriver::close);
        drivers.clear();
    }
}
