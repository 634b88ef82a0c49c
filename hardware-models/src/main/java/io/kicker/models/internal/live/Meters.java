package io.kicker.models.internal.live;

import io.kicker.ioc.time.Clock;
import io.kicker.models.shared.PacedLink;
import io.kicker.models.shared.PacedLink.Reading;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

/** A link's meters, read once a second. */
public final class Meters implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofSeconds(1);

    private final PacedLink link;
    private final Clock clock;
    private final Set<Runnable> listeners = new CopyOnWriteArraySet<>();
    private volatile Snapshot latest;
    private volatile boolean closed;

    /** All readings, by name, and their time of day in nanoseconds since 1970. */
    public record Snapshot(Map<String, Reading> readings, long time) {
        public Reading get(String name) {
            Reading reading = readings.get(name);
            if (reading == null) {
                throw new IllegalArgumentException(
                        "there is no meter '" + name + "'; there are " + String.join(", ", readings.keySet()));
            }
            return reading;
        }
    }

    public Meters(PacedLink link, Clock clock) {
        this.link = link;
        this.clock = clock;
        latest = new Snapshot(link.takeReadings(), clock.epochNanos());
        clock.schedule(PERIOD, this::read);
    }

    private void read() {
        if (!closed) {
            clock.schedule(PERIOD, this::read);
            latest = new Snapshot(link.takeReadings(), clock.epochNanos());
            listeners.forEach(Runnable::run);
        }
    }

    public Snapshot latest() {
        return latest;
    }

    /** The listener runs on the clock's thread after each reading. */
    public void addListener(Runnable listener) {
        listeners.add(listener);
    }

    public void removeListener(Runnable listener) {
        listeners.remove(listener);
    }

    @Override
    public void close() {
        closed = true;
    }
}
