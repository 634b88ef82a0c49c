package io.kicker.testing;

import io.kicker.channel.Protocol;
import io.kicker.ioc.time.SystemClock;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.PacedLink;
import io.kicker.network.Wire;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A wire that can be changed under open connections. It keeps real time, as the clients' time-outs do. */
final class AdjustableLink implements Wire, AutoCloseable {
    private final Set<Line> lines = new HashSet<>();
    private @Nullable Wire impairment;
    private Runnable endImpairment = () -> {};

    void delay(Duration delay) {
        if (delay.isNegative()) {
            throw new IllegalArgumentException("a delay cannot be negative: " + delay);
        }
        var clock = new SystemClock();
        change((protocol, peer) -> (direction, message, release) -> clock.schedule(delay, release), clock::close);
    }

    void model(String specification) {
        var clock = new SystemClock();
        var link = new PacedLink(new Catalog().resolve(specification), clock);
        change(link, () -> {
            link.close();
            clock.close();
        });
    }

    void stall() {
        change((protocol, peer) -> (direction, message, release) -> {}, () -> {});
    }

    void restore() {
        change(null, () -> {});
    }

    private synchronized void change(@Nullable Wire next, Runnable endNext) {
        lines.forEach(Line::flush);
        endImpairment.run();
        impairment = next;
        endImpairment = endNext;
    }

    @Override
    public synchronized Tap open(Protocol protocol, InetSocketAddress peer) {
        var line = new Line(protocol, peer);
        lines.add(line);
        return line;
    }

    @Override
    public void close() {
        restore();
    }

    /** One connection. */
    private final class Line implements Tap {
        private final Protocol protocol;
        private final InetSocketAddress peer;
        private final Set<Runnable> held = ConcurrentHashMap.newKeySet();
        private @Nullable Tap impaired;

        Line(Protocol protocol, InetSocketAddress peer) {
            this.protocol = protocol;
            this.peer = peer;
        }

        @Override
        public void carry(Direction direction, ByteBuffer message, Runnable release) {
            synchronized (AdjustableLink.this) {
                if (impairment == null) {
                    release.run();
                    return;
                }
                if (impaired == null) {
                    impaired = impairment.open(protocol, peer);
                }
                held.add(release);
                impaired.carry(direction, message, () -> releaseHeld(release));
            }
        }

        private void releaseHeld(Runnable release) {
            if (held.remove(release)) {
                release.run();
            }
        }

        void flush() {
            held.forEach(this::releaseHeld);
            if (impaired != null) {
                impaired.closed();
                impaired = null;
            }
        }

        @Override
        public void closed() {
            synchronized (AdjustableLink.this) {
                held.clear();
                flush();
                lines.remove(this);
            }
        }
    }
}
