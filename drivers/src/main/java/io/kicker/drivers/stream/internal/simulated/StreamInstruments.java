package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.port.internal.Port;
import io.kicker.ioc.device.DriverContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** A simulation's StreamDevice instruments, one for each port. Any thread may use it. */
public final class StreamInstruments {
    private final Map<Port, StreamInstrument> byPort = new ConcurrentHashMap<>();

    public StreamInstruments(DriverContext context) {
        context.addToSummary(this::summary);
    }

    /** The instrument behind a port; empty unless the port is simulated. */
    public Optional<StreamInstrument> behind(Port port) {
        return port.simulation()
                .map(farEnd -> byPort.computeIfAbsent(port, key -> {
                    var instrument = new StreamInstrument(port, farEnd);
                    farEnd.add(instrument);
                    return instrument;
                }));
    }

    /** By each record that sets something: the records that read it back. */
    public Map<String, Set<String>> readBacks() {
        var all = new TreeMap<String, Set<String>>();
        byPort.values().forEach(instrument -> all.putAll(instrument.readBacks()));
        return all;
    }

    private Map<String, List<String>> summary() {
        Map<String, Set<String>> all = readBacks();
        List<String> unpaired = all.entrySet().stream()
                .filter(setPoint -> setPoint.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        var lists = new LinkedHashMap<String, List<String>>();
        if (!all.isEmpty()) {
            lists.put(
                    "stream set-points with a read-back",
                    List.of((all.size() - unpaired.size()) + " of " + all.size()));
            lists.put("stream set-points without one", unpaired);
        }
        return lists;
    }
}
