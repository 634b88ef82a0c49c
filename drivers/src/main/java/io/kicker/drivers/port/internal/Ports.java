package io.kicker.drivers.port.internal;

import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DriverContext;
import io.kicker.pvdata.Condition;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ports of one IOC, and the event loops that they share. Any thread may use it. */
public final class Ports implements AutoCloseable {
    private final DriverContext context;
    private final TraceWriter traces;
    private final Map<String, Port> byName = new LinkedHashMap<>();
    private final Map<String, PortFaults> faults = new LinkedHashMap<>();
    private final EventLoopGroup loops;
    private TraceSettings tracing = TraceSettings.DEFAULT;

    private Ports(DriverContext context) {
        this.context = context;
        traces = new TraceWriter(context);
        // For its channels' ids Netty would look for a hardware address, and warn on a host that has only loopback.
        var machineId = new byte[8];
        ThreadLocalRandom.current().nextBytes(machineId);
        System.getProperties()
                .putIfAbsent("io.netty.machineId", HexFormat.ofDelimiter(":").formatHex(machineId));
        // The fewer the loops, the more replies each finds when it wakes.
        int threads = Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
        loops = new MultiThreadIoEventLoopGroup(
                threads,
                new DefaultThreadFactory("kicker-port", true),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        context.onClose(this);
        context.addToSummary(this::summary);
    }

    /** The IOC's ports. The first call loads Netty's transport, so make it only once a port is named. */
    public static Ports of(DriverContext context) {
        return context.shared(Ports.class, Ports::new);
    }

    /**
     * Adds a port, which begins to connect if it does so by itself. In a check or a simulation it never opens anything.
     *
     * @throws IllegalArgumentException if the name is taken
     */
    public Port add(String name, @Nullable FarEnd farEnd, boolean autoConnect) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("a port needs a name");
        }
        var port = new Port(name, farEnd, context, loops.next(), traces, tracing());
        context.addPort(port);
        synchronized (this) {
            byName.put(name, port);
            port.simulation().ifPresent(simulated -> faults.put(name, new PortFaults(context, name, simulated)));
        }
        if (context.isChecking()) {
            port.seal();
        }
        port.setAutoConnect(autoConnect);
        return port;
    }

    public synchronized Optional<Port> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The port that carries the bytes of the one that is named, which may be an {@link UpperPort}. */
    public Optional<Port> findLine(String name) {
        return find(name)
                .or(() -> context.ports().stream()
                        .filter(port -> port instanceof UpperPort && port.name().equals(name))
                        .map(port -> ((UpperPort) port).lower())
                        .findFirst());
    }

    /** The port that a record names. */
    public Port get(String name) throws DeviceException {
        return find(name).orElseThrow(() -> new DeviceException(Condition.COMM, "there is no port " + name));
    }

    public TraceWriter traces() {
        return traces;
    }

    /** In a simulation, adds a port of this name unless there is one. Its script may use a command that Kicker lacks. */
    public synchronized void assume(String name) {
        if (context.isSimulation()
                && context.ports().stream().noneMatch(port -> port.name().equals(name))) {
            add(name, null, true);
        }
    }

    /** Empty unless there is such a port, and it is simulated. */
    public synchronized Optional<PortFaults> faults(String name) {
        return Optional.ofNullable(faults.get(name));
    }

    private synchronized Map<String, List<String>> summary() {
        return Map.of(
                "simulated ports, by the PVs for their faults",
                faults.values().stream().map(PortFaults::faultPv).toList());
    }

    public synchronized List<Port> all() {
        return List.copyOf(byName.values());
    }

    private synchronized TraceSettings tracing() {
        return tracing;
    }

    /** Changes how the ports that are added from now on trace. */
    public synchronized void changeDefaultTrace(UnaryOperator<TraceSettings> change) {
        tracing = change.apply(tracing);
    }

    @Override
    public void close() {
        all().forEach(Port::close);
        loops.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(3, TimeUnit.SECONDS);
        traces.close();
    }
}
