package io.kicker.drivers.port.internal;

import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.network.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection to an instrument, with its own queue, time-outs, reconnection and counters. Drivers use it through a
 * {@link PortUser}. Its work runs on one event loop, which it shares with other ports. Any thread may call these methods,
 * also under a record's lock.
 */
public final class Port implements PortView {
    static final Limit LONGEST_INPUT = Limit.of("EPICS_KICKER_MAX_PORT_INPUT_BYTES", 16 << 20, 1 << 29);

    static final Limit LONGEST_READ = Limit.of("EPICS_KICKER_MAX_PORT_READ_SECONDS", 60, 1_000_000);

    private static final String DISCONNECT_ON_TIMEOUT = "disconnectOnReadTimeout";
    private static final String LATE_REPLY = "lateReplyTimeout";
    private static final String DELAY = "delay";
    private static final String ECHO = "echo";

    final EventLoop loop;
    final Dispatcher dispatcher;
    final Settings limits;
    final int longestRead;
    private final int longestInput;
    private final String name;
    private final FarEnd farEnd;
    private final Executor tasks;
    private final Clock clock;
    private final Line line;
    private final Trace trace;
    private final History history = new History();
    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);
    private final List<PortListener> listeners = new CopyOnWriteArrayList<>();
    private volatile Terminator inputEos = Terminator.NONE;
    private volatile Terminator outputEos = Terminator.NONE;
    private volatile boolean processesEos = true;
    private volatile @Nullable Wire wire;
    private volatile boolean enabled = true;
    private volatile boolean autoConnect;
    private volatile boolean disconnectsOnReadTimeout;
    private volatile double lateReplySeconds = 2;
    private volatile Pacing pacing = Pacing.NONE;
    private volatile boolean closed;

    /** @param configured null only in a simulation */
    Port(
            String name,
            @Nullable FarEnd configured,
            DriverContext context,
            EventLoop loop,
            TraceWriter traces,
            TraceSettings tracing) {
        this.name = name;
        this.loop = loop;
        farEnd = context.isSimulation() ? new SimulatedFarEnd(this, configured) : Objects.requireNonNull(configured);
        // A test that moves a simulation's clock waits for its instruments first.
        tasks = context.isSimulation() ? context.awaited(loop) : loop;
        clock = context.clock();
        limits = context.settings();
        longestInput = limits.get(LONGEST_INPUT);
        longestRead = limits.get(LONGEST_READ);
        trace = new Trace(this, traces, tracing);
        line = new Line(this, farEnd);
        dispatcher = new Dispatcher(this, clock, line);
    }

    /** Runs a task on the port's loop, later. It must not block, and may begin operations. */
    public void execute(Runnable task) {
        try {
            if (!closed) {
                tasks.execute(() -> dispatcher.handle(() -> guard(task)));
            }
        } catch (RejectedExecutionException e) {
            // The IOC has stopped, and nobody waits for the task.
        }
    }

    /** As {@link #execute}, after a delay. A task that is cancelled may still run, if it was already due. */
    public Clock.Timer after(long nanos, Runnable task) {
        return clock.scheduleAt(clock.nanoTime() + Math.min(nanos, PortUser.FOREVER), () -> execute(task));
    }

    /**
     * As {@link #execute}, once the loop has read the input that is waiting. Only then is a silence the instrument's, and
     * not a stall of this process. It must be called on the loop.
     */
    public void afterWaitingInput(Runnable task) {
        if (farEnd instanceof SimulatedFarEnd) {
            execute(task);
        } else {
            // A loop takes up its scheduled tasks only after it has polled its channels.
            var unused = loop.schedule(() -> execute(task), 0, TimeUnit.NANOSECONDS);
        }
    }

    void guard(Runnable task) {
        try {
            if (!closed) {
                task.run();
            }
        } catch (RuntimeException | AssertionError e) {
            LoggerFactory.getLogger(Port.class).error("A driver on the port {} failed", name, e);
        }
    }

    public Clock clock() {
        return clock;
    }

    /** The bytes of the longest message that is read. A listener that collects input keeps to it too. */
    public int longestInput() {
        return longestInput;
    }

    /** The cause of a failure for input that has passed {@link #longestInput}. */
    public String endlessInput() {
        return "no end in " + limits.describe(LONGEST_INPUT, "bytes");
    }

    public FarEnd farEnd() {
        return farEnd;
    }

    /** The far end, if the IOC is a simulation. */
    public Optional<SimulatedFarEnd> simulation() {
        return farEnd instanceof SimulatedFarEnd simulated ? Optional.of(simulated) : Optional.empty();
    }

    /** How long a pause must be to end a message. A simulated instrument sends each in one piece, so there none is needed. */
    long endingPause(long nanos) {
        return farEnd instanceof SimulatedFarEnd ? 0 : nanos;
    }

    public Trace trace() {
        return trace;
    }

    public void addListener(PortListener listener) {
        listeners.add(listener);
    }

    public void removeListener(PortListener listener) {
        listeners.remove(listener);
    }

    void tell(Consumer<PortListener> news) {
        for (PortListener listener : listeners) {
            guard(() -> news.accept(listener));
        }
    }

    void settingsChanged() {
        if (!listeners.isEmpty()) {
            execute(() -> tell(PortListener::settingsChanged));
        }
    }

    /** Begins to connect, even if the port does not do so by itself. */
    public void connect() {
        execute(line::connect);
    }

    /** Closes the connection. A port that connects by itself makes another. */
    public void disconnect() {
        execute(() -> line.disconnect("disconnected on request"));
    }

    public boolean isAutoConnect() {
        return autoConnect;
    }

    public void setAutoConnect(boolean value) {
        autoConnect = value;
        execute(line::keepUp);
        settingsChanged();
    }

    public boolean isEnabled() {
        return enabled;
    }

    /** A port that is disabled keeps its connection, and refuses reads and writes. */
    public void setEnabled(boolean value) {
        enabled = value;
        execute(line::keepUp);
        settingsChanged();
    }

    /** The terminator of input, for users that have none of their own. The port itself never applies it. */
    public Terminator inputEos() {
        return inputEos;
    }

    public void setInputEos(byte[] bytes) {
        inputEos = eos(bytes);
        settingsChanged();
    }

    /** As {@link #inputEos}, for output. */
    public Terminator outputEos() {
        return outputEos;
    }

    public void setOutputEos(byte[] bytes) {
        outputEos = eos(bytes);
        settingsChanged();
    }

    private Terminator eos(byte[] bytes) {
        if (!processesEos && bytes.length > 0) {
            throw new UnsupportedOperationException("it takes no terminator, since it has noProcessEos");
        }
        return new Terminator(bytes, 0);
    }

    /** The opposite of asyn's {@code noProcessEos}, under which a port takes no terminators. */
    public void setProcessesEos(boolean value) {
        processesEos = value;
    }

    /** How asynOctet reads so many bytes: up to a terminator, or else until a pause. Under noProcessEos it takes what has come. */
    public Framing octetFraming(Terminator eos, int mostBytes) {
        if (!eos.isEmpty()) {
            return eos.orLength(mostBytes);
        }
        return processesEos ? Framing.upTo(mostBytes) : (input, checked) -> Math.min(mostBytes, input.readableBytes());
    }

    /** The options and their values. As in asyn, the case of a key does not matter. */
    public Map<String, String> options() {
        var options = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(farEnd.options());
        options.put(DISCONNECT_ON_TIMEOUT, disconnectsOnReadTimeout ? "Y" : "N");
        options.put(LATE_REPLY, Double.toString(lateReplySeconds));
        options.put(DELAY, Double.toString(pacing.delayNanos() / 1e9));
        options.put(ECHO, pacing.echoes() ? "Y" : "N");
        return options;
    }

    /** As {@link FarEnd#setOption}. */
    public void setOption(String key, String value) {
        if (key.equalsIgnoreCase(DISCONNECT_ON_TIMEOUT)) {
            disconnectsOnReadTimeout = OptionValues.isYes(key, value);
        } else if (key.equalsIgnoreCase(LATE_REPLY)) {
            lateReplySeconds = OptionValues.number(key, value, 0, 3600);
        } else if (key.equalsIgnoreCase(DELAY)) {
            pacing = new Pacing(Math.round(OptionValues.number(key, value, 0, 60) * 1e9), pacing.echoes());
        } else if (key.equalsIgnoreCase(ECHO)) {
            pacing = new Pacing(pacing.delayNanos(), OptionValues.isYes(key, value));
        } else if (!options().containsKey(key)) {
            throw new UnsupportedOperationException(
                    "there is no option " + key + "; there are " + options().keySet());
        } else if (farEnd.setOption(key.toLowerCase(Locale.ROOT), value)) {
            execute(() -> {
                line.disconnect(key + " has changed");
                line.keepUp();
            });
        }
        settingsChanged();
    }

    boolean disconnectsOnReadTimeout() {
        return disconnectsOnReadTimeout;
    }

    /** A simulated instrument takes a request in one piece, and has no echo. */
    Pacing pacing() {
        return farEnd instanceof SimulatedFarEnd ? Pacing.NONE : pacing;
    }

    long lateReplyNanos() {
        return (long) (lateReplySeconds * 1e9);
    }

    void noteSent(byte[] bytes) {
        add(Counter.BYTES_SENT, bytes.length);
        history.sent(clock.epochNanos(), dispatcher.holderName(), bytes);
        if (trace.showsBytes()) {
            trace.bytes(dispatcher.holderName(), "write", Unpooled.wrappedBuffer(bytes));
        }
    }

    void noteReceived(ByteBuf bytes) {
        add(Counter.BYTES_RECEIVED, bytes.readableBytes());
        history.received(clock.epochNanos(), dispatcher.holderName(), bytes);
        if (trace.showsBytes()) {
            trace.bytes(dispatcher.holderName(), "read", bytes);
        }
        if (!listeners.isEmpty()) {
            tell(listener -> listener.input(bytes));
        }
    }

    void noteEvent(int traceKind, String text) {
        history.event(clock.epochNanos(), dispatcher.holderName(), text);
        trace.print(traceKind, dispatcher.holderName(), text);
    }

    /** Only the loop counts, so it needs no atomic addition. */
    @SuppressWarnings("EnumOrdinal") // only ever compared within one run
    void add(Counter counter, int amount) {
        counts.lazySet(counter.ordinal(), count(counter) + amount);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // as above
    public long count(Counter counter) {
        return counts.get(counter.ordinal());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String address() {
        return farEnd.address();
    }

    @Override
    public State state() {
        return enabled ? line.state() : State.DISABLED;
    }

    /** Whether there is a connection, which a disabled port may have too. */
    public boolean isConnected() {
        return line.isConnected();
    }

    @Override
    public String problem() {
        return line.problem();
    }

    @Override
    public int waiting() {
        return dispatcher.queue.size();
    }

    @Override
    public List<Exchange> exchanges() {
        return history.exchanges();
    }

    @Override
    public void setWire(@Nullable Wire value) {
        wire = value;
        execute(line::followWire);
    }

    @Nullable
    Wire wire() {
        return wire;
    }

    /** Keeps a port that was only declared, for a check, from ever opening anything. */
    void seal() {
        closed = true;
    }

    /** Closes the connection. Users and listeners hear no more. */
    void close() {
        if (!closed) {
            closed = true;
            listeners.clear();
            trace.change(settings -> settings.withMask(0));
            loop.execute(() -> line.disconnect("the IOC has stopped"));
        }
    }
}
