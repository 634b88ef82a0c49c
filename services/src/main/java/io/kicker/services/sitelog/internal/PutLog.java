package io.kicker.services.sitelog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One log of trapped puts. It merges bursts and leaves out puts that change nothing, as its mode says. */
final class PutLog {
    static final int NONE = -1;
    private static final int CHANGES = 0;
    private static final int UNFILTERED = 2;
    private static final List<String> MODES =
            List.of("disabled", "changes", "all puts", "all puts, with bursts in full");
    private static final double USUAL_BURST_SECONDS = 5;
    private static final double LONGEST_BURST_SECONDS = 1e6;
    private static final int LINES_FOR_PV = 1000;

    private final LogServers servers;
    private final DriverContext context;
    private final Function<Burst, String> format;
    private final boolean logsEachText;
    private final BlockingQueue<String> forPv = new ArrayBlockingQueue<>(LINES_FOR_PV);
    private volatile @Nullable Channel pv;
    private int mode;
    private long burstNanos;
    private @Nullable Burst pending;
    private long deadline;
    private Clock.@Nullable Timer timer;
    private boolean started;
    private long count;

    /** @param logsEachText whether puts of arrays of characters are never merged */
    PutLog(DriverContext context, LogServers servers, Function<Burst, String> format, boolean logsEachText) {
        this.context = context;
        this.servers = servers;
        this.format = format;
        this.logsEachText = logsEachText;
    }

    synchronized void configure(int newMode, double burstSeconds) {
        if (newMode < NONE || newMode > UNFILTERED) {
            throw new ChannelException("the mode is " + newMode + ", but must be -1, 0, 1 or 2");
        }
        setBurstTimeout(burstSeconds);
        mode = newMode;
    }

    synchronized void setBurstTimeout(double seconds) {
        flush();
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        burstNanos = (long) (1e9 * (seconds > 0 ? Math.min(seconds, LONGEST_BURST_SECONDS) : USUAL_BURST_SECONDS));
    }

    /** @param pvName that of a PV which is to get each line too, or empty */
    void start(String pvName) {
        if (started) {
            return;
        }
        started = true;
        context.onTrappedPut(this::add);
        context.onStart(() -> {
            if (!context.hasAccessRules()) {
                context.printError("warning: no put is logged, since that needs access rules with TRAPWRITE");
            }
            pv = pvName.isEmpty()
                    ? null
                    : context.channels().open(pvName, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE);
            if (pv == null && !pvName.isEmpty()) {
                context.printError("warning: puts are not logged to " + pvName + ", since there is no such PV");
            }
        });
    }

    void addServer(String address, int usualPort) {
        servers.add(address, usualPort);
        // The IOC closes its parts in the reverse order, so the last burst is logged while the server is connected.
        context.onClose(this::flush);
    }

    private synchronized void add(TrappedPut put) {
        if (mode == NONE) {
            return;
        }
        count++;
        if (pending != null && pending.continuesWith(put)) {
            pending = pending.with(put);
        } else {
            flush();
            pending = new Burst(put);
        }
        deadline = context.clock().nanoTime() + burstNanos;
        if (mode == UNFILTERED || (logsEachText && PutFormats.isText(put.after()))) {
            flush();
        } else if (timer == null) {
            timer = context.clock().scheduleAt(deadline, this::expire);
        }
    }

    private synchronized void expire() {
        timer = null;
        if (context.clock().nanoTime() - deadline >= 0) {
            flush();
        } else if (pending != null) {
            timer = context.clock().scheduleAt(deadline, this::expire);
        }
    }

    private synchronized void flush() {
        Burst burst = pending;
        pending = null;
        if (burst != null && !(mode == CHANGES && burst.changesNothing())) {
            String line = format.apply(burst);
            servers.send(line);
            // Later, since the caller may hold another record's lock.
            if (pv != null && forPv.offer(line)) {
                context.clock().schedule(Duration.ZERO, this::putToPv);
            }
        }
    }

    private void putToPv() {
        Channel target = Objects.requireNonNull(pv);
        String line = forPv.remove();
        Sample value = target.describe().kind() == Description.Kind.ARRAY
                ? new Sample().setArray(Array.wrap(ScalarType.BYTE, (line + "\0").getBytes(UTF_8)))
                : new Sample().setString(line);
        try {
            var unused = target.put(value, Request.DEFAULT);
        } catch (ChannelException e) {
            LoggerFactory.getLogger(PutLog.class).warn("The PV for the log of puts refused a line: {}", e.getMessage());
        }
    }

    synchronized List<String> describe() {
        String summary = "mode " + mode + " (" + MODES.get(mode - NONE) + "); " + count + " puts";
        return Stream.concat(Stream.of(summary), servers.describe().stream()).toList();
    }
}
