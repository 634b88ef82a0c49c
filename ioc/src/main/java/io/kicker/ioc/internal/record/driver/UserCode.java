package io.kicker.ioc.internal.record.driver;

import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The devices and routines of one database, and the threads that they run on. */
public final class UserCode implements AutoCloseable {
    /** The most calls of one kind of device, or of one routine, that run at once. */
    private static final int THREADS = 32;

    /** How long the start, or the end, waits for one device. */
    private static final int TIMEOUT_SECONDS = 5;

    private final Map<String, Routine> routines = new ConcurrentHashMap<>();
    private final Map<String, ExecutorService> pools = new ConcurrentHashMap<>();
    private final Map<String, List<PluginDriver>> drivers = new LinkedHashMap<>();
    private final UserThreads activity = new UserThreads();
    private Function<String, @Nullable Routine> missingRoutine = name -> null;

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
    public void bind(DbRecord record, LinkField link, String name, DeviceSupport support) {
        var driver = new PluginDriver(record, link, support, pool(name), pool("interrupts", 1));
        record.setDriver(driver);
        drivers.computeIfAbsent(name, key -> new ArrayList<>()).add(driver);
    }

    /** Connects the devices of all records. One that hangs is left to finish while the IOC runs. */
    public void connect() {
        forEachDriver("connect", PluginDriver::connect);
    }

    private void forEachDriver(String verb, Consumer<PluginDriver> action) {
        Map<String, Semaphore> progress = new LinkedHashMap<>();
        drivers.forEach((name, ofKind) -> {
            var done = new Semaphore(0);
            progress.put(name, done);
            daemon(name, () -> ofKind.forEach(action.andThen(driver -> done.release())))
                    .start();
        });
        progress.forEach((name, done) -> {
            for (PluginDriver driver : drivers.getOrDefault(name, List.of())) {
                if (!await(done)) {
                    LoggerFactory.getLogger(UserCode.class)
                            .warn("The device \"{}\" of {} does not {}; going on", name, driver.recordName(), verb);
                    return;
                }
            }
        });
    }

    private static boolean await(Semaphore done) {
        try {
            return done.tryAcquire(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    ExecutorService pool(String name) {
        return pool("call-" + name, THREADS);
    }

    /** Its queue is bounded by the number of records, since each has at most one task in it. */
    private ExecutorService pool(String name, int threads) {
        return pools.computeIfAbsent(name, key -> {
            var pool = activity.pool(threads, threads, new LinkedBlockingQueue<>(), task -> daemon(name, task));
            pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
            return pool;
        });
    }

    private static Thread daemon(String name, Runnable task) {
        var thread = new Thread(task, "kicker-" + name);
        thread.setDaemon(true);
        return thread;
    }

    @Override
    public void close() {
        pools.values().forEach(ExecutorService::shutdownNow);
        forEachDriver("close", PluginDriver::close);
        drivers.clear();
    }
}
