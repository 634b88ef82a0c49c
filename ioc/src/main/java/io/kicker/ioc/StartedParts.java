package io.kicker.ioc;

import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;

/** What an IOC has started, to be closed in the reverse order. A part that fails to close does not stop the rest. */
final class StartedParts {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    synchronized <T extends AutoCloseable> T add(T part) {
        started.push(part);
        return part;
    }

    synchronized void close() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Throwable e) {
                LoggerFactory.getLogger(Ioc.class).warn("A part of the IOC did not stop cleanly", e);
            }
        }
    }
}
