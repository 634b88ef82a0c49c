package io.kicker.drivers.stream.internal.device;

import io.kicker.channel.ChannelException;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.Ports;
import io.kicker.drivers.stream.internal.binding.BoundProtocol;
import io.kicker.drivers.stream.internal.binding.RecordValue;
import io.kicker.drivers.stream.internal.protocol.StreamProtocol;
import io.kicker.drivers.stream.internal.simulated.Speaker;
import io.kicker.drivers.stream.internal.simulated.StreamInstruments;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import io.kicker.text.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** One IOC's StreamDevice: makes and checks the devices of its records, and carries out the shell's commands. */
final class StreamSupport {
    private final DriverContext context;
    private final ProtocolLibrary library;
    private final StreamLog log;
    private final StreamInstruments simulated;
    private final Map<Port, StreamPort> ports = new ConcurrentHashMap<>();

    /** By their records' names: those that have a device, and those that are still without. */
    private final Map<String, StreamDevice> devices = new ConcurrentSkipListMap<>();

    private final Map<String, DeviceLink> unconnected = new ConcurrentSkipListMap<>();

    StreamSupport(DriverContext context, StreamPlugin variables) {
        this.context = context;
        library = new ProtocolLibrary(context);
        log = new StreamLog(context, variables);
        simulated = new StreamInstruments(context);
        context.onResume(() -> devices.values().forEach(StreamDevice::reinitialise));
    }

    Device connect(DeviceLink link) throws StreamException {
        unconnected.put(link.recordName(), link);
        try {
            StreamLink address = StreamLink.parse(link.address());
            Port port = portOf(address);
            RecordValue value = RecordValue.of(link);
            var protocol = new BoundProtocol(library.get(address), link, value);
            StreamPort shared =
                    ports.computeIfAbsent(port, key -> StreamPort.on(port, context, log, simulated.behind(port)));
            var device = new StreamDevice(link, value, shared, protocol);
            devices.put(link.recordName(), device);
            unconnected.remove(link.recordName());
            return device;
        } catch (IOException | LoadException | IllegalArgumentException e) {
            throw StreamException.unusable(e);
        }
    }

    private Port portOf(StreamLink address) throws DeviceException {
        Ports.of(context).assume(address.port());
        return Ports.of(context).get(address.port());
    }

    /** Whether a record names no protocol file that can be read. */
    boolean lacksFile(DeviceLink link) {
        try {
            library.get(StreamLink.parse(link.address()));
            return false;
        } catch (IOException e) {
            return true;
        } catch (LoadException | IllegalArgumentException faulty) {
            return false;
        }
    }

    void check(DeviceLink link) throws IOException {
        StreamLink address = StreamLink.parse(link.address());
        StreamProtocol protocol = library.get(address);
        var bound = new BoundProtocol(protocol, link, RecordValue.of(link));
        Optional<Fault> misfit = bound.misfit();
        // A database that is checked without its script has no ports at all.
        if (context.isSimulation() || !context.ports().isEmpty()) {
            simulated
                    .behind(portOf(address))
                    .ifPresent(instrument ->
                            instrument.add(new Speaker(link.recordName(), link.isOutput(), bound, () -> false)));
        }
        if (misfit.isPresent()) {
            throw new LoadException(misfit.get());
        }
        List<String> given = address.call().arguments();
        if (given.size() > protocol.argumentsUsed() && !given.equals(List.of(""))) {
            String cause = "%s uses %d of the %d given arguments"
                    .formatted(protocol.name(), protocol.argumentsUsed(), given.size());
            throw new LoadException(new Fault(Fault.Level.WARNING, protocol.location(), cause, List.of()));
        }
    }

    void run(ShellCall call) {
        switch (call.name()) {
            case "streamReload" -> {
                if (!reload(call.text(0), call::print)) {
                    throw new ChannelException("not every protocol was reloaded");
                }
            }
            case "streamReinit" -> reinitialise(call.required(0));
            case "streamReportRecord" -> report(call);
            // A simulation leaves the real IOC's files alone.
            default -> log.setFile(context.isSimulation() ? "" : call.text(0));
        }
    }

    private void report(ShellCall call) {
        Map<String, Set<String>> readBacks = simulated.readBacks();
        for (StreamDevice device : matching(devices, call.text(0))) {
            device.report(call::print);
            Set<String> readers = readBacks.get(device.link.recordName());
            if (readers != null) {
                call.print("    read back by " + (readers.isEmpty() ? "nothing" : String.join(", ", readers)));
            }
        }
    }

    /** Says whether all went well. A protocol that is running ends as it began. */
    synchronized boolean reload(String glob, Consumer<String> report) {
        library.forget();
        boolean allLoaded = true;
        for (StreamDevice device : matching(devices, glob)) {
            try {
                device.replace(bind(device.link, device.value));
                report.accept(device.link.recordName() + ": Protocol reloaded");
            } catch (StreamException e) {
                device.disable(e);
                report.accept(device.link.recordName() + ": " + e.getMessage());
                allLoaded = false;
            }
        }
        for (DeviceLink link : matching(unconnected, glob)) {
            try {
                bind(link, RecordValue.of(link));
                link.reinitialise();
                report.accept(link.recordName() + ": Protocol reloaded");
            } catch (StreamException e) {
                report.accept(link.recordName() + ": " + e.getMessage());
                allLoaded = false;
            }
        }
        return allLoaded;
    }

    private BoundProtocol bind(DeviceLink link, RecordValue value) throws StreamException {
        try {
            return new BoundProtocol(library.get(StreamLink.parse(link.address())), link, value);
        } catch (IOException | LoadException | IllegalArgumentException e) {
            throw StreamException.unusable(e);
        }
    }

    private void reinitialise(String name) {
        Port port = Ports.of(context).find(name).orElseThrow(() -> new ChannelException("there is no port " + name));
        StreamPort shared = ports.get(port);
        if (shared != null) {
            shared.devices().forEach(StreamDevice::reinitialise);
        }
    }

    private static <T> List<T> matching(Map<String, T> byName, String glob) {
        return byName.entrySet().stream()
                .filter(entry -> glob.isEmpty() || Glob.matches(glob, entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
