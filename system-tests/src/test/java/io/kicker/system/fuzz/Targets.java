package io.kicker.system.fuzz;

import io.kicker.channel.Protocol;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Every target, by name. */
final class Targets {
    private static final Map<String, Supplier<Target>> ALL = Map.ofEntries(
            Map.entry("calc", CalcTarget::new),
            Map.entry("ca-server", () -> new ServerTarget(Protocol.CA)),
            Map.entry("ca-client", () -> new ClientTarget(Protocol.CA)),
            Map.entry("ca-udp", () -> new DatagramTarget(Protocol.CA)),
            Map.entry("pva-server", () -> new ServerTarget(Protocol.PVA)),
            Map.entry("pva-client", () -> new ClientTarget(Protocol.PVA)),
            Map.entry("pva-udp", () -> new DatagramTarget(Protocol.PVA)),
            Map.entry("templates", TemplatesTarget::new),
            Map.entry("database", DatabaseTarget::new),
            Map.entry("script", ScriptTarget::new),
            Map.entry("json", JsonTarget::new),
            Map.entry("finder-query", QueryTarget::new),
            Map.entry("finder-import", ImportTarget::new),
            Map.entry("service-files", ServiceFilesTarget::new),
            Map.entry("stream", StreamTarget::new),
            Map.entry("modbus", ModbusTarget::new),
            Map.entry("acf", AcfTarget::new),
            Map.entry("autosave", AutosaveTarget::new),
            Map.entry("pva-types", PvaTypesTarget::new),
            Map.entry("requests", RequestsTarget::new));

    private Targets() {}

    static List<String> names() {
        return ALL.keySet().stream().sorted().toList();
    }

    static Target named(String name) {
        if (!ALL.containsKey(name)) {
            throw new IllegalArgumentException("there is no target " + name + " among " + names());
        }
        return ALL.get(name).get();
    }
}
