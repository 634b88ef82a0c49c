package io.kicker.cli.internal.ioc;

import io.kicker.ioc.shared.output.IocOutput;
import io.kicker.network.shared.FreeHeap;
import io.kicker.network.shared.VitalThread;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Ends the process with a message and status 1 when a vital thread dies or the heap is full. */
final class DeathWatch implements Thread.UncaughtExceptionHandler {
    private static final int FAILED = 1;

    /** The time for autosave's last save and the rest of an orderly end. */
    private static final long GRACE_MILLIS = 10_000;

    /** With more room than this, the heap cannot fill between two looks, so a small IOC goes without the reserve. */
    private static final long AMPLE_BYTES = 1 << 30;

    private static final long POLL_MILLIS = 500;
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** Large enough to free whole regions of the heap. */
    private static final int RESERVE_BYTES = (int) Math.min(32 << 20, Math.max(1 << 20, HEAP >> 11));

    // Made beforehand, since there may be no room for them when they are needed.
    private final String noMemory = "kicker: exiting, since memory has run out. The heap has " + (HEAP >> 20)
            + " MiB; KICKER_JAVA_OPTS=-Xmx... gives it more";
    private final byte[] lastWords = (noMemory + System.lineSeparator()).getBytes(StandardCharsets.UTF_8);
    private final FileOutputStream standardError = new FileOutputStream(FileDescriptor.err);

    private final IocOutput output;
    private final Thread main = Thread.currentThread();

    @SuppressWarnings("UnusedVariable") // it is there to be let go of
    private byte @Nullable [] reserve;

    private boolean dying;

    private DeathWatch(IocOutput output) {
        this.output = output;
    }

    static void start(IocOutput output) {
        var watch = new DeathWatch(output);
        Thread.setDefaultUncaughtExceptionHandler(watch);
        new VitalThread(watch::watchHeap, "kicker-heap-watch").start();
        new VitalThread(watch::haltAfterGrace, "kicker-halt").start();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable cause) {
        if (thread instanceof VitalThread || thread.equals(main)) {
            die(thread, cause);
        } else {
            LoggerFactory.getLogger(DeathWatch.class).error("The thread {} has ended", thread.getName(), cause);
        }
    }

    /**
     * Libraries and drivers swallow an OutOfMemoryError, but the JVM clears every soft reference before it throws one.
     * If there is room afterwards, only one large allocation has failed, and with it one request.
     */
    private void watchHeap() {
        while (FreeHeap.OF_JVM.atLeast() > AMPLE_BYTES) {
            sleep(POLL_MILLIS);
        }
        reserve = new byte[RESERVE_BYTES];
        do {
            var canary = new SoftReference<>(new byte[RESERVE_BYTES]);
            while (canary.get() != null) {
                sleep(POLL_MILLIS);
            }
        } while (FreeHeap.OF_JVM.afterCollection() > HEAP / 16);
        die(Thread.currentThread(), new OutOfMemoryError());
    }

    private void die(Thread thread, Throwable cause) {
        synchronized (this) {
            if (dying) {
                return;
            }
            dying = true;
            reserve = null;
            notifyAll();
        }
        try {
            if (cause instanceof OutOfMemoryError) {
                output.errors().println(cause.getMessage() == null ? noMemory : noMemory + " (" + cause + ")");
            } else {
                output.errors().print("kicker: exiting, since the thread " + thread.getName() + " has died: ");
                cause.printStackTrace(output.errors());
            }
            output.errors().flush();
        } catch (OutOfMemoryError e) {
            sayLastWords();
        }
        System.exit(FAILED);
    }

    private void sayLastWords() {
        try {
            standardError.write(lastWords);
        } catch (IOException e) {
            // The status still tells.
        }
    }

    private void haltAfterGrace() {
        Runtime runtime = Runtime.getRuntime();
        synchronized (this) {
            while (!dying) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    // Only a death ends the wait.
                }
            }
        }
        sleep(GRACE_MILLIS);
        runtime.halt(FAILED);
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            // These threads last as long as the process.
        }
    }
}
