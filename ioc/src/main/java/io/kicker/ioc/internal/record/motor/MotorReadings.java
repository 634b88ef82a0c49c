package io.kicker.ioc.internal.record.motor;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;

/** The fields that read an axis back, with its alarms, and FAULT, by which a user makes it fail. */
final class MotorReadings {
    // The bits of MSTA.
    private static final int FORWARD = 0x1;
    private static final int DONE = 0x2;
    private static final int PLUS_SWITCH = 0x4;
    private static final int STALL = 0x40;
    private static final int AT_HOME = 0x80;
    private static final int MOVING = 0x400;
    private static final int MINUS_SWITCH = 0x2000;
    private static final int HOMED = 0x4000;

    // The choices of FAULT.
    private static final int HIGH_LIMIT = 1;
    private static final int LOW_LIMIT = 2;
    private static final int STALLED = 3;

    final RealField rbv;
    final RealField drbv;
    private final MotorScale scale;
    private final List<IntField> steps;
    private final IntField rvel;
    private final IntField movn;
    private final IntField tdir;
    private final IntField athm;
    private final IntField hls;
    private final IntField lls;
    private final IntField rhls;
    private final IntField rlls;
    private final IntField msta;
    private final ChoiceField hlsv;
    private final ChoiceField fault;

    MotorReadings(Fields fields, MotorScale scale) {
        this.scale = scale;
        rbv = fields.real("RBV", READ_ONLY, ON_SCALE);
        drbv = fields.real("DRBV", READ_ONLY);
        steps = Fields.series(List.of("RRBV", "RMP", "REP"), name -> fields.integer(name, INT, READ_ONLY));
        rvel = fields.integer("RVEL", INT, READ_ONLY);
        movn = fields.integer("MOVN", SHORT, READ_ONLY);
        tdir = fields.integer("TDIR", SHORT, READ_ONLY);
        athm = fields.integer("ATHM", SHORT, READ_ONLY);
        hls = fields.integer("HLS", SHORT, READ_ONLY);
        lls = fields.integer("LLS", SHORT, READ_ONLY);
        rhls = fields.integer("RHLS", SHORT, READ_ONLY);
        rlls = fields.integer("RLLS", SHORT, READ_ONLY);
        msta = fields.integer("MSTA", UINT, READ_ONLY);
        hlsv = fields.severity("HLSV", PROCESSES);
        fault = fields.menu("FAULT", Choices.of("None", "High limit", "Low limit", "Stalled"), PROCESSES);
    }

    boolean isStalled(DbRecord record) {
        return fault.get(record) == STALLED;
    }

    /** Whether the switch that lies in a direction of raw coordinates is closed, by the axis or by FAULT. */
    boolean isAtSwitch(DbRecord record, Axis axis, double direction) {
        boolean isHigh = direction * scale.rawSign(record) > 0;
        return axis.isAtSwitch(direction) || fault.get(record) == (isHigh ? HIGH_LIMIT : LOW_LIMIT);
    }

    void setHomed(DbRecord record, boolean homed) {
        msta.set(record, homed ? msta.get(record) | HOMED : msta.get(record) & ~HOMED);
    }

    /** An axis that stands keeps the direction of its last move, by which clients tell which switch concerns it. */
    void setDirection(DbRecord record, double direction) {
        tdir.set(record, direction > 0);
    }

    double dial(DbRecord record, Axis axis) {
        return scale.fromSteps(record, scale.whole(record, axis.position()));
    }

    /** Brings the fields up to date, and raises the alarms. */
    void read(DbRecord record, Axis axis) {
        drbv.set(record, dial(record, axis));
        rbv.set(record, scale.toUser(record, drbv.get(record)));
        steps.forEach(field -> field.set(record, Math.round(axis.position())));
        rvel.set(record, Math.round(axis.velocity()));
        movn.set(record, axis.isMoving());
        rhls.set(record, isAtSwitch(record, axis, 1));
        rlls.set(record, isAtSwitch(record, axis, -1));
        hls.copy(record, scale.rawSign(record) > 0 ? rhls : rlls);
        lls.copy(record, scale.rawSign(record) > 0 ? rlls : rhls);
        long homed = msta.get(record) & HOMED;
        athm.set(record, homed != 0 && axis.position() == axis.home());
        msta.set(
                record,
                homed
                        | (axis.isMoving() ? MOVING : DONE)
                        | (tdir.isSet(record) ? FORWARD : 0)
                        | (rhls.isSet(record) ? PLUS_SWITCH : 0)
                        | (rlls.isSet(record) ? MINUS_SWITCH : 0)
                        | (isStalled(record) ? STALL : 0)
                        | (athm.isSet(record) ? AT_HOME : 0));
        if (hls.isSet(record) || lls.isSet(record)) {
            record.raise(hls.isSet(record) ? Condition.HIGH : Condition.LOW, hlsv.severity(record));
        }
        if (isStalled(record)) {
            record.raise(Condition.STATE, Severity.MAJOR, "stalled");
        }
    }
}
