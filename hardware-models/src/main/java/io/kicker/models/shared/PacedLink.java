package io.kicker.models.shared;

import io.kicker.channel.Protocol;
import io.kicker.ioc.time.Clock;
import io.kicker.models.Link;
import io.kicker.models.Meter;
import io.kicker.models.Simulation;
import io.kicker.models.internal.parts.OrderedLink;
import io.kicker.network.Wire;
import io.kicker.network.Wire.Direction;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A simulation that keeps step with a clock. The clock says only when messages enter and when they may be handed
 * over: their model times follow from their entry times alone, however late a timer fires. Any thread may use it.
 */
public final class PacedLink implements Wire, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PacedLink.class);

    public static final double NOTABLE_LAG_SECONDS = 0.05;
    private static final double SECONDS_BETWEEN_REPORTS = 10;

    private final String name;
    private final Clock clock;
    private final long origin;
    private final double notableLag;
    private final Simulation simulation;
    private final OrderedLink link;
    private final List<Arrival> arrivals = new ArrayList<>();
    private Clock.@Nullable Timer timer;
    private double timerDue = Double.POSITIVE_INFINITY;
    private double lastReport = Double.NEGATIVE_INFINITY;
    private boolean closed;

    private double readingsSince;
    private long bytes;
    private long messages;
    private long held;
    private double worstLag;

    private record Arrival(double time, int bytes, DoubleConsumer listener) {}

    public PacedLink(Profile profile, Clock clock) {
        this(profile, clock, Profile.DEFAULT_SEED, NOTABLE_LAG_SECONDS);
    }

    /** A link that warns only of messages that are later than {@code notableLag} seconds of its clock. */
    public PacedLink(Profile profile, Clock clock, long seed, double notableLag) {
        simulation = new Simulation(seed);
        this.notableLag = notableLag;
        this.clock = clock;
        name = profile.name();
        origin = clock.nanoTime();
        link = profile.open(simulation);
        // The meters of what each connection has for itself exist only once there has been one.
        link.connect().close();
    }

    public String name() {
        return name;
    }

    public synchronized Connection connect() {
        catchUp();
        var connection = new Connection(link.connect());
        setTimer();
        return connection;
    }

    /** Makes one of a server's connections a connection over this link. */
    @Override
    public Tap open(Protocol protocol, InetSocketAddress peer) {
        return connect();
    }

    /** One connection over the link. */
    public final class Connection implements Tap, AutoCloseable {
        private final Link.Connection modelled;

        private Connection(Link.Connection modelled) {
            this.modelled = modelled;
        }

        /**
         * Carries a message.
         *
         * @param arrived is given the model time of arrival, on the clock's thread, once the clock has reached it
         * @return the model time at which the message entered
         */
        public double carry(Direction direction, int size, DoubleConsumer arrived) {
            synchronized (PacedLink.this) {
                catchUp();
                held++;
                attempt(() -> modelled.carry(
                        direction, size, () -> arrivals.add(new Arrival(simulation.now(), size, arrived))));
                setTimer();
                return simulation.now();
            }
        }

        @Override
        public void carry(Direction direction, ByteBuffer message, Runnable release) {
            carry(direction, message.remaining(), time -> release.run());
        }

        @Override
        public void closed() {
            close();
        }

        @Override
        public void close() {
            synchronized (PacedLink.this) {
                catchUp();
                attempt(() -> {
                    int carried = arrivals.size();
                    modelled.close();
                    // What the model skipped is not traffic.
                    List<Arrival> skipped = arrivals.subList(carried, arrivals.size());
                    held -= skipped.size();
                    skipped.clear();
                });
                setTimer();
            }
        }
    }

    private double clockTime() {
        return (double) (clock.nanoTime() - origin) / 1e9;
    }

    private void catchUp() {
        attempt(() -> simulation.advanceTo(clockTime()));
    }

    /** A model that throws may have lost any message, and a connection that lacks one would stall, so all arrive now. */
    private void attempt(Runnable modelling) {
        try {
            modelling.run();
        } catch (RuntimeException | Error e) {
            if (mayReport()) {
                LOG.error("The model of link {} failed, so its messages arrive without delay", name, e);
            }
            link.giveUp();
        }
    }

    private void setTimer() {
        double due = arrivals.isEmpty() ? simulation.nextEventTime() : simulation.now();
        if (due < timerDue && !closed) {
            if (timer != null) {
                timer.cancel();
            }
            timerDue = due;
            // One more nanosecond, so that rounding cannot wake it before the event is due.
            timer = clock.scheduleAt(origin + (long) Math.min(due * 1e9 + 1, Long.MAX_VALUE / 4.0), this::handOver);
        }
    }

    /** Only the clock's thread hands messages over, which keeps them in order without holding the lock. */
    private void handOver() {
        for (Arrival arrival : takeArrivals()) {
            arrival.listener().accept(arrival.time());
        }
    }

    private synchronized List<Arrival> takeArrivals() {
        catchUp();
        List<Arrival> taken = List.copyOf(arrivals);
        arrivals.clear();
        if (!taken.isEmpty()) {
            noteLag(clockTime() - taken.get(0).time());
        }
        taken.forEach(arrival -> bytes += arrival.bytes());
        messages += taken.size();
        held -= taken.size();
        if (timer != null) {
            timer.cancel();
        }
        timerDue = Double.POSITIVE_INFINITY;
        setTimer();
        return taken;
    }

    private void noteLag(double seconds) {
        worstLag = Math.max(worstLag, seconds);
        if (seconds > notableLag && mayReport()) {
            LOG.warn(
                    "Real time is {} ms behind the model of link {}: this host is too busy to keep its pace",
                    Math.round(seconds * 1e3),
                    name);
        }
    }

    private boolean mayReport() {
        boolean due = clockTime() - lastReport >= SECONDS_BETWEEN_REPORTS;
        if (due) {
            lastReport = clockTime();
        }
        return due;
    }

    /** What the meters say about the time since the last call, by name. The names never change. */
    public synchronized Map<String, Reading> takeReadings() {
        catchUp();
        double span = Math.max(simulation.now() - readingsSince, Double.MIN_NORMAL);
        var readings = new LinkedHashMap<String, Reading>();
        readings.put("throughput", new Reading((double) bytes / span, "B/s"));
        readings.put("messages", new Reading((double) messages / span, "1/s"));
        readings.put("held", new Reading((double) held, ""));
        readings.put("lag", new Reading(worstLag * 1e3, "ms"));
        for (Meter meter : simulation.meters()) {
            readings.put(meter.name() + ":busy", new Reading(100 * meter.busyShare(), "%"));
            readings.put(meter.name() + ":queue", new Reading(meter.meanQueue(), ""));
            if (meter.isPool()) {
                readings.put(meter.name() + ":free", new Reading(meter.meanFree(), ""));
            }
        }
        simulation.resetMeters();
        readingsSince = simulation.now();
        bytes = 0;
        messages = 0;
        worstLag = 0;
        setTimer();
        return readings;
    }

    /** One meter's value. */
    public record Reading(double value, String unit) {}

    /** Stops the link. Messages on their way never arrive. */
    @Override
    public synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
        }
    }
}
