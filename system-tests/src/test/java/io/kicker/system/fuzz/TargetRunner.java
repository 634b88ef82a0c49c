package io.kicker.system.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Runs a target, and holds it to an amount of memory in proportion to its input. */
final class TargetRunner {
    static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** It counts garbage too, such as the exception and message for each of many faults. */
    private static final long ALLOWED_PER_BYTE = 4096;

    private TargetRunner() {}

    /** As {@link Target#accept}. */
    static boolean run(Target target, byte[] input) throws Exception {
        long allowed = target.allowance() + ALLOWED_PER_BYTE * input.length;
        long allocated = 0;
        // A try may have paid for loading or generating classes.
        for (int tries = 0; tries < 3; tries++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            boolean accepted = watchingTheLog(target, input);
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (allocated <= allowed) {
                return accepted;
            }
        }
        throw new AssertionError("out of proportion: " + input.length + " bytes made it allocate " + allocated);
    }

    private static boolean watchingTheLog(Target target, byte[] input) throws Exception {
        Swallowed.take();
        boolean accepted = target.accept(input);
        Throwable logged = Swallowed.take();
        if (logged != null) {
            var fault = new AssertionError("an exception was logged and swallowed", logged);
            fault.setStackTrace(logged.getStackTrace());
            throw fault;
        }
        return accepted;
    }
}
