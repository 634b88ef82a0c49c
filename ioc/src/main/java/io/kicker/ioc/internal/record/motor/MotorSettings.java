package io.kicker.ioc.internal.record.motor;

import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.Menus;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.TextField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields of the motor record that screens and clients expect, and that a perfect mechanism has no use for. */
final class MotorSettings {
    private MotorSettings() {}

    static void declare(Fields fields, MotorScale scale) {
        words("RRES SPDB PCOF ICOF DCOF HIHI LOLO HIGH LOW").forEach(fields::real);
        for (RealField field : Fields.series(words("ERES RDBD"), fields::real)) {
            fields.onStart(record -> {
                if (field.get(record) == 0) {
                    field.set(record, Math.abs(scale.fromSteps(record, 1)));
                }
            });
        }
        fields.real("VERS", READ_ONLY).initially(7.4);
        fields.real("LRLV", READ_ONLY);
        fields.real("FRAC").initially(1);
        words("CARD RCNT PP").forEach(name -> fields.integer(name, SHORT, READ_ONLY));
        words("MMAP NMAP").forEach(name -> fields.integer(name, UINT, READ_ONLY));
        fields.integer("RTRY", SHORT).initially(10);
        fields.integer("NTMF", USHORT).initially(2);
        words("HHSV LLSV HSV LSV").forEach(fields::severity);
        words("INIT PREM POST").forEach(name -> fields.text(name, 40));
        words("RDBL DINP RINP").forEach(fields::input);
        fields.output("STOO");
        words("UEIP URIP").forEach(name -> fields.menu(name, Choices.of("No", "Yes")));
        fields.menu("LOCK", Menus.NO_YES);
        fields.menu("NTM", Menus.NO_YES).initially(1);
        fields.menu("CNEN", Choices.of("Disable", "Enable"), OPERATOR);
        fields.menu("RMOD", Choices.of("Default", "Arithmetic", "Geometric", "In-Position"));
    }

    /** Gives speeds and accelerations their own units. */
    static void presentUnits(Fields fields, TextField egu) {
        Map<String, String> units = new HashMap<>(Map.of("SREV", "steps/rev", "UREV", "%s/rev"));
        words("VELO VMAX VBAS BVEL JVEL HVEL").forEach(name -> units.put(name, "%s/sec"));
        words("JAR ACCS").forEach(name -> units.put(name, "%s/s/s"));
        words("S SMAX SBAS SBAK").forEach(name -> units.put(name, "rev/sec"));
        words("ACCL BACC DLY").forEach(name -> units.put(name, "sec"));
        fields.present((record, field, into) -> {
            String form = units.get(field.name());
            if (form != null) {
                into.units(form.replace("%s", egu.get(record)));
            }
        });
    }

    static List<String> words(String names) {
        return List.of(names.strip().split("\\s+"));
    }
}
