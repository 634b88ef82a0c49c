package io.kicker.services.demo.shared;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.io.Closeable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;

/** The stored beam. It watches the magnets' records, and writes where it is to those of the BPMs. */
final class Beam implements Closeable {
    private static final Caller CALLER = Caller.ofIoc(Protocol.LOCAL);
    private static final Duration READOUT_PERIOD = Duration.ofMillis(100);

    /** Readouts are at least this far apart, so that their time stamps tell them apart. */
    private static final Duration READOUT_DELAY = Duration.ofMillis(10);

    private static final double NOISE_MM = 0.0005;

    private final Source records;
    private final Clock clock;
    private final Random noise = new Random();
    private final AtomicBoolean magnetsMoved = new AtomicBoolean(true);
    private final AtomicBoolean readoutDue = new AtomicBoolean(true);
    private final List<Channel> channels = new ArrayList<>();
    private final List<Channel.Subscription> subscriptions = new ArrayList<>();
    private final Channel pulse;
    private final List<Channel> quadrupoles;
    private final List<Plane> planes;
    private boolean closed;

    Beam(Source records, Clock clock) {
        this.records = records;
        this.clock = clock;
        pulse = open("SR:Pulse");
        quadrupoles = watch(Element.Kind.QUAD);
        planes = List.of(new Plane(Optics.X), new Plane(Optics.Y));
        readOut();
        clock.schedule(READOUT_PERIOD, this::readOutPeriodically);
    }

    private Channel open(String name) {
        Channel channel = Objects.requireNonNull(records.open(name, CALLER, Channel.Listener.NONE), name);
        channels.add(channel);
        return channel;
    }

    private List<Channel> watch(Element.Kind kind) {
        List<Channel> readbacks =
                kind.all().stream().map(magnet -> open(magnet.pv("RB"))).toList();
        for (Channel readback : readbacks) {
            subscriptions.add(readback.monitor(Events.VALUE, Request.DEFAULT, update -> {
                magnetsMoved.set(true);
                readOutSoon();
            }));
        }
        return readbacks;
    }

    private synchronized void readOutPeriodically() {
        if (!closed) {
            readOutSoon();
            clock.schedule(READOUT_PERIOD, this::readOutPeriodically);
        }
    }

    private void readOutSoon() {
        if (!readoutDue.getAndSet(true)) {
            clock.schedule(READOUT_DELAY, this::readOut);
        }
    }

    /** The magnets are read after the stamp is taken, so a readout shows every put that ended before its time. */
    private synchronized void readOut() {
        if (!closed) {
            pulse.process();
            readoutDue.set(false);
            if (magnetsMoved.getAndSet(false)) {
                planes.forEach(Plane::settle);
            }
            planes.forEach(Plane::publish);
        }
    }

    /** A setting that is not a number moves no magnet. */
    private static double[] read(List<Channel> magnets) {
        var sample = new Sample();
        return magnets.stream()
                .mapToDouble(magnet -> {
                    magnet.read(sample);
                    return Double.isFinite(sample.getDouble()) ? sample.getDouble() : 0;
                })
                .toArray();
    }

    @Override
    public synchronized void close() {
        closed = true;
        subscriptions.forEach(Channel.Subscription::close);
        channels.forEach(Channel::close);
    }

    private final class Plane {
        private final Optics optics;
        private final List<Channel> correctors;
        private final List<Channel> monitors;
        private final Channel waveform;
        private final Channel tune;
        private double[] orbit = new double[Element.GIRDERS];

        Plane(Optics optics) {
            this.optics = optics;
            correctors = watch(optics.corrector());
            monitors = Element.Kind.BPM.all().stream()
                    .map(bpm -> open(bpm.pv(optics.name())))
                    .toList();
            waveform = open("SR:Orbit:" + optics);
            tune = open("SR:Tune:" + optics);
        }

        void settle() {
            double present = optics.tune(read(quadrupoles));
            orbit = optics.orbit(present, read(correctors));
            tune.put(new Sample().setDouble(present), Request.DEFAULT);
        }

        void publish() {
            var sample = new Sample();
            var measured = new double[orbit.length];
            for (int i = 0; i < measured.length; i++) {
                measured[i] = orbit[i] + NOISE_MM * noise.nextGaussian();
                monitors.get(i).put(sample.setDouble(measured[i]), Request.DEFAULT);
            }
            waveform.put(sample.setArray(Array.ofDoubles(measured)), Request.DEFAULT);
        }
    }
}
