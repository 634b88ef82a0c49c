package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.Menus;
import java.util.List;

/** The fields of the motor record that screens and clients expect, and that a perfect mechanism has no use for. */
final class MotorSettings {
    private MotorSettings() {}

    static void declare(Fields fields) {
        words("VERS ACCS BDST BVEL SBAK ERES RRES RDBD SPDB DLY PCOF ICOF DCOF JAR ADEL MDEL HIHI LOLO HIGH LOW")
                .forEach(fields::real);
        fields.real("ACCL").initially(0.2);
        fields.real("BACC").initially(0.5);
        fields.real("FRAC").initially(1);
        words("CARD HLS LLS RHLS RLLS RCNT MISS").forEach(name -> fields.integer(name, SHORT, READ_ONLY));
        words("SYNC IGSET").forEach(name -> fields.integer(name, SHORT));
        fields.integer("RTRY", SHORT).initially(10);
        fields.integer("NTMF", SHORT).initially(2);
        words("HHSV LLSV HSV LSV HLSV").forEach(fields::severity);
        words("INIT PREM POST").forEach(name -> fields.text(name, 40));
        words("RDBL DINP RINP").forEach(fields::input);
        fields.output("STOO");
        words("UEIP URIP").forEach(name -> fields.menu(name, Choices.of("No", "Yes")));
        fields.menu("LOCK", Menus.NO_YES);
        fields.menu("NTM", Menus.NO_YES).initially(1);
        fields.menu("ACCU", Choices.of("Use ACCL", "Use ACCS"));
        fields.menu("CNEN", Choices.of("Disable", "Enable"));
        fields.menu("STUP", Choices.of("OFF", "ON", "BUSY"));
        fields.menu("RMOD", Choices.of("Default", "Arithmetic", "Geometric", "In-Position"));
        fields.menu("RSTM", Choices.of("Never", "Always", "NearZero", "Conditional"))
                .initially(2);
    }

    private static List<String> words(String names) {
        return List.of(names.split(" "));
    }
}
