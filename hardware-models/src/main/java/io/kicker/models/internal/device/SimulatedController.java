package io.kicker.models.internal.device;

import io.kicker.channel.Sample;
import io.kicker.ioc.time.Clock;
import io.kicker.models.internal.live.Meters;
import io.kicker.models.shared.PacedLink;
import io.kicker.models.shared.Profile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A simulated controller at the far end of a link. It has registers, which hold whatever was last written to them. */
final class SimulatedController implements AutoCloseable {
    /** Shorter lags are not logged: a busy host or the IOC's own start causes them, and records do not mind. */
    private static final double NOTABLE_LAG_SECONDS = 2;

    final Meters meters;

    private final PacedLink link;
    private final Map<String, PacedLink.Connection> connections = new ConcurrentHashMap<>();
    private final Map<String, Sample> registers = new ConcurrentHashMap<>();

    SimulatedController(Profile profile, Clock clock) {
        link = new PacedLink(profile, clock, Profile.DEFAULT_SEED, NOTABLE_LAG_SECONDS);
        meters = new Meters(link, clock);
    }

    PacedLink.Connection connection(String name) {
        return connections.computeIfAbsent(name, unused -> link.connect());
    }

    /** The sample must not be changed afterwards. */
    void write(String register, Sample value) {
        registers.put(register, value);
    }

    Sample read(String register, Sample ifNeverWritten) {
        return registers.getOrDefault(register, ifNeverWritten);
    }

    @Override
    public void close() {
        meters.close();
        link.close();
    }
}
