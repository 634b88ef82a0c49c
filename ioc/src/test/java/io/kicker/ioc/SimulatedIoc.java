package io.kicker.ioc;

import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A simulating IOC on private ports and a clock that is moved by hand, with short ways to use its channels. */
public final class SimulatedIoc implements AfterEachCallback {
    private static final Caller CALLER = new Caller("tester", InetAddress.getLoopbackAddress(), Protocol.LOCAL);

    private final ManualClock clock = new ManualClock(Instant.parse("2030-01-01T00:00:00Z"));
    private final StringWriter messages = new StringWriter();
    private @Nullable Ioc ioc;

    public void start(String database) {
        start(Ioc.builder().loadText(database));
    }

    public void start(IocBuilder builder) {
        startAsItIs(builder.simulate());
    }

    /** For what also works outside a simulation. */
    public void startAsItIs(IocBuilder builder) {
        try {
            ioc = builder.network(Network.isolated())
                    .clock(clock)
                    .console(new PrintWriter(new StringWriter()), new PrintWriter(messages))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> messages() {
        return messages.toString().lines().toList();
    }

    public Channel channel(String name) {
        return Objects.requireNonNull(
                Objects.requireNonNull(ioc).channels().open(name, CALLER, Channel.Listener.NONE), name);
    }

    private Sample read(String name) {
        var sample = new Sample();
        channel(name).read(sample);
        return sample;
    }

    public Object value(String name) {
        return read(name).value();
    }

    public double number(String name) {
        return ((Number) value(name)).doubleValue();
    }

    public Alarm alarm(String name) {
        return read(name).alarm();
    }

    public void put(String name, Object value) {
        channel(name)
                .put(new Sample().setValue(value), Request.DEFAULT)
                .toCompletableFuture()
                .join();
    }

    public CompletableFuture<Void> putWithCompletion(String name, Object value) {
        return channel(name).put(new Sample().setValue(value), Request.BLOCKING).toCompletableFuture();
    }

    /** The values that a subscriber hears, from the present one on. */
    public List<Object> monitor(String name) {
        List<Object> heard = new CopyOnWriteArrayList<>();
        channel(name).monitor(Events.VALUE, Request.DEFAULT, update -> heard.add(update.value()));
        return heard;
    }

    /** The changes of some of a record's fields from now on, in their order, each as {@code FIELD=value}. */
    public List<String> changes(String record, String... fields) {
        List<String> heard = new CopyOnWriteArrayList<>();
        for (String field : fields) {
            channel(record + "." + field)
                    .monitor(
                            Events.VALUE,
                            Request.DEFAULT,
                            update -> heard.add(
                                    field + "=" + update.value().toString().replaceFirst("\\.0$", "")));
        }
        heard.clear();
        return heard;
    }

    public void advance(double seconds) {
        clock.advance(Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    /** Waits for what another thread brings about, without moving the clock on. */
    public void eventually(BooleanSupplier condition) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> {
                    advance(0);
                    return condition.getAsBoolean();
                });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (ioc != null) {
            ioc.close();
        }
    }
}
