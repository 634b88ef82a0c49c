package io.kicker.ioc.internal.record.database;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.motor.MotorSim;
import io.kicker.ioc.internal.record.simulation.Simulator;
import io.kicker.ioc.internal.record.synapps.SynAppsTypes;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Watches every field of every type, while a record is processed with good links, broken links and none. */
class StampsTest {
    private static final Set<String> STEERING = Set.of("SDIS", "TSEL", "SIML", "SUBL", "FLNK");
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            entry("OMSL", "closed_loop"),
            entry("FTVL", "5"),
            entry("NELM", "4"),
            entry("MALM", "4"),
            entry("NSAM", "4"),
            entry("CALC", "A+1"),
            entry("ODLY", "0.5"),
            entry("DLY2", "0.5"),
            entry("ULIM", "9"),
            entry("SNAM", "skipped"),
            entry("CONT", "AutoCount"));

    private static Rig rig() {
        var rig = new Rig();
        SynAppsTypes.addTo(rig.database, true);
        Simulator.of(rig.database, new MotorSim(rig.database, true));
        return rig;
    }

    static List<String> types() {
        try (Rig rig = rig()) {
            assertThat(rig.database.typeNames()).contains("ai", "sseq", "motor");
            return rig.database.typeNames();
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void everyUpdateCarriesTheStampOfItsProcessing(String name) {
        RecordType type;
        try (Rig rig = rig().start("record(" + name + ", r)")) {
            type = rig.channel("r").address().record().type();
        }
        int updates = 0;
        for (String source : List.of("source", "nowhere", "")) {
            String fields = type.allFields().stream()
                    .filter(field -> !setting(field, source).isEmpty())
                    .map(field -> "field(%s, \"%s\")".formatted(field, setting(field, source)))
                    .collect(Collectors.joining(" "));
            try (Rig rig = rig().start("""
                    record(aao, source) { field(FTVL, LONG) field(NELM, 4) }
                    record(aao, sink) { field(NELM, 4) }
                    record(%s, r) { %s }
                    """.formatted(name, fields))) {
                updates += play(rig, type, source);
            }
        }
        assertThat(updates).isPositive();
    }

    private static String setting(RecordField field, String source) {
        if (field instanceof LinkField link && !STEERING.contains(link.name())) {
            return link.role() == LinkField.Role.INPUT ? source : link.name().equals("OUT") ? "" : "sink";
        }
        return SETTINGS.getOrDefault(field.name(), "");
    }

    private static int play(Rig rig, RecordType type, String source) {
        List<Map.Entry<String, Long>> heard = new ArrayList<>();
        for (RecordField field : type.allFields()) {
            rig.channel("r." + field)
                    .monitor(
                            Events.ALL, Request.DEFAULT, update -> heard.add(entry(field.name(), update.epochNanos())));
        }
        int updates = 0;
        for (int round = 0; round < 4; round++) {
            rig.put("source", round % 2 == 0 ? new int[] {1, 2} : new int[] {2, 3, 4})
                    .join();
            rig.advance(100);
            heard.clear();
            long start = rig.clock.epochNanos();
            // A put is posted as it is stored, unless it is to a VAL that leaves that to the processing.
            if (round >= 2 && source.isEmpty() && type.value().is(FieldTrait.PROCESSES)) {
                rig.channel("r").put(new Sample().setValue(round == 2 ? 1 : 10), Request.DEFAULT);
            } else {
                rig.channel("r").process();
            }
            rig.advance(100);
            Set<String> stale = new TreeSet<>();
            heard.stream().filter(update -> update.getValue() < start).forEach(update -> stale.add(update.getKey()));
            assertThat(stale)
                    .as("stale in round %d, reading \"%s\"", round, source)
                    .isEmpty();
            updates += heard.size();
        }
        return updates;
    }
}
