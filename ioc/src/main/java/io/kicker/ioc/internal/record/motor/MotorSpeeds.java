package io.kicker.ioc.internal.record.motor;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.motor.Motion.Profile;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.pvdata.Metadata.Range;
import java.util.ArrayList;
import java.util.List;

/** A motor's accelerations, and its speeds, which stay between VBAS and VMAX. */
final class MotorSpeeds {
    private static final double DEFAULT_RAMP_SECONDS = 0.1;

    private final MotorScale scale;
    private final Speed usual;
    private final Speed backlash;
    private final Speed least;
    private final Speed most;
    private final List<Speed> speeds;
    private final RealField jvel;
    private final RealField hvel;
    private final RealField accl;
    private final RealField accs;
    private final ChoiceField accu;
    private final RealField bacc;
    private final RealField jar;
    private final Changes changes;

    /** One speed, in units and in revolutions per second. */
    private record Speed(RealField units, RealField revolutions) {}

    MotorSpeeds(Fields fields, MotorScale scale) {
        this.scale = scale;
        usual = new Speed(fields.real("VELO"), fields.real("S"));
        backlash = new Speed(fields.real("BVEL"), fields.real("SBAK"));
        least = new Speed(fields.real("VBAS"), fields.real("SBAS"));
        most = new Speed(fields.real("VMAX"), fields.real("SMAX"));
        speeds = List.of(usual, backlash, least, most);
        jvel = fields.real("JVEL");
        hvel = fields.real("HVEL");
        accl = fields.real("ACCL").initially(0.2);
        accs = fields.real("ACCS");
        accu = fields.menu("ACCU", Choices.of("Use ACCL", "Use ACCS"));
        bacc = fields.real("BACC").initially(0.5);
        jar = fields.real("JAR");
        List<RealField> all = new ArrayList<>(List.of(jvel, hvel, accl, accs, bacc, jar));
        speeds.forEach(speed -> all.addAll(List.of(speed.units, speed.revolutions)));
        changes = new Changes(fields, all);
        for (Speed speed : speeds) {
            Step convert =
                    record -> speed.units.set(record, speed.revolutions.get(record) * scale.unitsPerRevolution(record));
            speed.revolutions.afterPut(convert);
            fields.onStart(record -> {
                if (speed.revolutions.get(record) != 0) {
                    convert.run(record);
                }
            });
        }
        all.forEach(field -> field.afterPut(
                record -> settle(record, field.equals(accs) || (accu.isSet(record) && !field.equals(accl)))));
        scale.calibration().forEach(field -> field.afterPut(record -> settle(record, accu.isSet(record))));
        fields.onStart(record -> settle(record, true));
        usual.units.present((record, into) -> into.ranges(new Range(least.units.get(record), most.units.get(record))));
    }

    Profile usual(DbRecord record) {
        return profile(record, usual.units, accs.get(record));
    }

    Profile backlash(DbRecord record) {
        return profile(record, backlash.units, gain(record, backlash.units) / bacc.get(record));
    }

    Profile jog(DbRecord record) {
        return profile(record, jvel, jar.get(record));
    }

    Profile home(DbRecord record) {
        return profile(record, hvel, gain(record, hvel) / accl.get(record));
    }

    private Profile profile(DbRecord record, RealField speed, double acceleration) {
        double steps = Math.abs(scale.toSteps(record, 1));
        return new Profile(least.units.get(record) * steps, speed.get(record) * steps, acceleration * steps);
    }

    /** What a ramp adds to the base speed. */
    private double gain(DbRecord record, RealField speed) {
        double above = speed.get(record) - least.units.get(record);
        return above > 0 ? above : speed.get(record);
    }

    /** A motor without any speed would never arrive, so it gets one unit a second. */
    private void settle(DbRecord record, boolean keepsAccs) {
        orElse(record, most.units, 0);
        bound(record, least.units, 0);
        double base = least.units.get(record);
        bound(record, usual.units, base > 0 ? base : 1);
        double velocity = usual.units.get(record);
        bound(record, jvel, velocity);
        bound(record, hvel, base > 0 ? base : velocity);
        bound(record, backlash.units, base > 0 ? base : velocity);
        speeds.forEach(
                speed -> speed.revolutions.set(record, speed.units.get(record) / scale.unitsPerRevolution(record)));
        if (keepsAccs && accs.get(record) > 0) {
            accl.set(record, gain(record, usual.units) / accs.get(record));
        }
        orElse(record, accl, DEFAULT_RAMP_SECONDS);
        orElse(record, bacc, DEFAULT_RAMP_SECONDS);
        accs.set(record, gain(record, usual.units) / accl.get(record));
        orElse(record, jar, velocity / accl.get(record));
        changes.post(record);
    }

    private void bound(DbRecord record, RealField field, double otherwise) {
        orElse(record, field, otherwise);
        double speed = Math.max(field.get(record), least.units.get(record));
        field.set(record, most.units.get(record) > 0 ? Math.min(speed, most.units.get(record)) : speed);
    }

    private static void orElse(DbRecord record, RealField field, double otherwise) {
        if (!(field.get(record) > 0 && Double.isFinite(field.get(record)))) {
            field.set(record, otherwise);
        }
    }
}
