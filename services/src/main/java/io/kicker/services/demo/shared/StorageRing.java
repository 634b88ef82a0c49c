package io.kicker.services.demo.shared;

import io.kicker.channel.Sample;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.PvRecord;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The demo's records, and the service that makes their orbit answer their correctors. */
public final class StorageRing implements Service {
    private StorageRing() {}

    public static void addTo(IocBuilder ioc) throws IOException {
        ioc.device("Ring timing", link -> new PulseCounter());
        ioc.loadText(template("ring.db"), Map.of("BPMS", String.valueOf(Element.GIRDERS)));
        String bpm = template("bpm.db");
        String magnet = template("magnet.db");
        for (Optics plane : Optics.values()) {
            String field = plane.name().toLowerCase(Locale.ROOT);
            load(ioc, bpm, Element.Kind.BPM, Map.of("PLANE", plane.name(), "FIELD", field));
            load(
                    ioc,
                    magnet,
                    plane.corrector(),
                    Map.of("DESC", "Corrector", "EGU", "mrad", "LIMIT", "2", "FIELD", field));
        }
        load(
                ioc,
                magnet,
                Element.Kind.QUAD,
                Map.of("DESC", "Quadrupole trim", "EGU", "1/m", "LIMIT", "0.05", "FIELD", "b1"));
        ioc.add(PvRecord.builder("SR:Lattice", lattice()).readOnly().build());
        ioc.service(new StorageRing(), Map.of());
    }

    private static void load(IocBuilder ioc, String template, Element.Kind kind, Map<String, String> shared) {
        for (Element element : kind.all()) {
            var macros = new HashMap<>(shared);
            macros.put("TYPE", kind.name());
            macros.put("CELL", element.cell());
            macros.put("NAME", element.name());
            macros.put("S", String.format(Locale.ROOT, "%.2f", element.metres()));
            ioc.loadText(template, macros);
        }
    }

    private static Structure lattice() {
        List<Element> bpms = Element.Kind.BPM.all();
        var columns = new LinkedHashMap<String, Array>();
        columns.put(
                "name",
                Array.of(
                        ScalarType.STRING,
                        bpms.stream().map(bpm -> bpm.cell() + ":" + bpm.name()).toList()));
        columns.put(
                "s", Array.ofDoubles(bpms.stream().mapToDouble(Element::metres).toArray()));
        for (Optics plane : Optics.values()) {
            columns.put(
                    "beta" + plane,
                    Array.ofDoubles(bpms.stream().mapToDouble(plane::beta).toArray()));
        }
        for (Optics plane : Optics.values()) {
            columns.put(
                    "phase" + plane,
                    Array.ofDoubles(bpms.stream().mapToDouble(plane::phase).toArray()));
        }
        return NormativeTypes.tableOf(columns)
                .with("descriptor", "The BPMs' places and beta functions in metres, and design phases in radians");
    }

    private static String template(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(StorageRing.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Override
    public String name() {
        return "storage-ring";
    }

    @Override
    public Closeable start(ServiceContext context) {
        return new Beam(context.channels(), context.clock());
    }

    /** Counts the readouts. The other records of a readout take their time and tag from its record. */
    private static final class PulseCounter implements Device {
        private int pulse;

        @Override
        public void read(Sample into) {
            pulse++;
            into.setInteger(ScalarType.INT, pulse).setTime(into.epochNanos(), pulse);
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
