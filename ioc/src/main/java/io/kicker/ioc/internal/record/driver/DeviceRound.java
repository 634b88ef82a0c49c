package io.kicker.ioc.internal.record.driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Calls each record's device support once, to connect or to close. Those of one DTYP are called one after another. If
 * none returns for a while, more threads take up the rest, so that a call that hangs holds up only its own record.
 */
final class DeviceRound {
    private static final long TICK_MILLIS = 100;
    private static final int TICKS_BEFORE_HELP = 10;
    private static final int TICKS_BEFORE_GIVING_UP = 50;

    private final Consumer<PluginDriver> action;
    private final Map<String, Queue<PluginDriver>> waiting = new LinkedHashMap<>();
    private final Set<PluginDriver> unfinished = ConcurrentHashMap.newKeySet();
    private final Semaphore progress = new Semaphore(0);

    DeviceRound(Map<String, List<PluginDriver>> drivers, Consumer<PluginDriver> action) {
        this.action = action;
        drivers.forEach((dtyp, ofKind) -> {
            waiting.put(dtyp, new ConcurrentLinkedQueue<>(ofKind));
            unfinished.addAll(ofKind);
        });
    }

    /** Gives the drivers whose call has not returned. Those are left to finish while the IOC goes on. */
    List<PluginDriver> run(int mostThreads) {
        addThreads(1);
        int threads = 1;
        int idleTicks = 0;
        try {
            while (!unfinished.isEmpty() && idleTicks < TICKS_BEFORE_GIVING_UP) {
                idleTicks = progress.tryAcquire(TICK_MILLIS, TimeUnit.MILLISECONDS) ? 0 : idleTicks + 1;
                if (idleTicks >= (threads == 1 ? TICKS_BEFORE_HELP : 1) && threads < mostThreads) {
                    addThreads(threads);
                    threads *= 2;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return List.copyOf(unfinished);
    }

    private void addThreads(int count) {
        waiting.forEach((dtyp, queue) -> {
            for (int i = 0; i < count && !queue.isEmpty(); i++) {
                UserCode.daemon(dtyp, () -> serve(queue)).start();
            }
        });
    }

    private void serve(Queue<PluginDriver> queue) {
        for (PluginDriver driver = queue.poll(); driver != null; driver = queue.poll()) {
            action.accept(driver);
            unfinished.remove(driver);
            progress.release();
        }
    }
}
