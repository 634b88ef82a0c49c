package io.kicker.ioc.internal.record.simulation;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.part.Changes;
import java.util.List;

/** A motor's speeds, which stay between VBAS and VMAX. Three of them also have a field in revolutions per second. */
final class MotorSpeeds {
    private final MotorScale scale;
    private final Speed usual;
    private final Speed least;
    private final Speed most;
    private final RealField jvel;
    private final RealField hvel;
    private final Changes changes;

    private record Speed(RealField units, RealField revolutions) {}

    MotorSpeeds(Fields fields, MotorScale scale) {
        this.scale = scale;
        usual = new Speed(fields.real("VELO"), fields.real("S"));
        least = new Speed(fields.real("VBAS"), fields.real("SBAS"));
        most = new Speed(fields.real("VMAX"), fields.real("SMAX"));
        jvel = fields.real("JVEL");
        hvel = fields.real("HVEL");
        List<RealField> all = List.of(
                usual.units,
                usual.revolutions,
                least.units,
                least.revolutions,
                most.units,
                most.revolutions,
                jvel,
                hvel);
        changes = new Changes(fields, all);
        for (Speed speed : List.of(usual, least, most)) {
            Step convert =
                    record -> speed.units.set(record, speed.revolutions.get(record) * scale.unitsPerRevolution(record));
            speed.revolutions.afterPut(convert);
            fields.onStart(record -> {
                if (speed.revolutions.get(record) != 0) {
                    convert.run(record);
                }
            });
        }
        all.forEach(field -> field.afterPut(this::settle));
        scale.calibration().forEach(field -> field.afterPut(this::settle));
        fields.onStart(this::settle);
    }

    double of(DbRecord record, Motion.Purpose purpose) {
        return (purpose.isJog() ? jvel : purpose.isHome() ? hvel : usual.units).get(record);
    }

    /** A motor without any speed would never arrive, so it gets one unit a second. */
    private void settle(DbRecord record) {
        bound(record, usual.units, least.units.get(record) > 0 ? least.units.get(record) : 1);
        bound(record, jvel, usual.units.get(record));
        bound(record, hvel, usual.units.get(record));
        for (Speed speed : List.of(usual, least, most)) {
            speed.revolutions.set(record, speed.units.get(record) / scale.unitsPerRevolution(record));
        }
        changes.post(record);
    }

    private void bound(DbRecord record, RealField field, double otherwise) {
        double speed = field.get(record) > 0 ? field.get(record) : otherwise;
        speed = least.units.get(record) > speed ? least.units.get(record) : speed;
        field.set(record, most.units.get(record) > 0 ? Math.min(speed, most.units.get(record)) : speed);
    }
}
