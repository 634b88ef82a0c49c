package io.kicker.network.shared;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.concurrent.ThreadFactory;

/**
 * A daemon thread that nothing replaces, such as an event loop's. A process that exists to serve ends when one of
 * these has an uncaught exception; a library leaves that to the handler of its host.
 */
public final class VitalThread extends FastThreadLocalThread {
    public VitalThread(Runnable task, String name) {
        super(task, name);
        setDaemon(true);
    }

    /** Makes threads that are numbered after a name. */
    static ThreadFactory factory(String poolName) {
        return new DefaultThreadFactory(poolName, true) {
            @Override
            protected Thread newThread(Runnable task, String name) {
                return new VitalThread(task, name);
            }
        };
    }
}
