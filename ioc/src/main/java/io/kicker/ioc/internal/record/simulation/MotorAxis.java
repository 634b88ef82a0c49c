package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.part.RecordTimer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mechanism behind a motor record: where it is, how it moves, and the fields that read that back. */
final class MotorAxis {
    private static final double SECONDS_BETWEEN_READINGS = 0.1;

    // The bits of MSTA.
    private static final int FORWARD = 1;
    private static final int DONE = 1 << 1;
    private static final int AT_HOME = 1 << 7;
    private static final int MOVING = 1 << 10;
    private static final int HOMED = 1 << 14;

    final RealField rbv;
    final RealField drbv;

    private final MotorScale scale;
    private final Step onReading;
    private final List<IntField> steps;
    private final IntField rvel;
    private final IntField movn;
    private final IntField tdir;
    private final IntField athm;
    private final IntField mip;
    private final IntField msta;
    private final Slot<Motion> motions;
    private final RecordTimer timer;

    /** The step runs ten times a second during a motion, and when that has reached its end. */
    MotorAxis(Fields fields, MotorScale scale, Step onReading) {
        this.scale = scale;
        this.onReading = onReading;
        rbv = fields.real("RBV", READ_ONLY, ON_SCALE);
        drbv = fields.real("DRBV", READ_ONLY);
        steps = Fields.series(List.of("RRBV", "RMP", "REP"), name -> fields.integer(name, INT, READ_ONLY));
        rvel = fields.integer("RVEL", INT, READ_ONLY);
        movn = fields.integer("MOVN", SHORT, READ_ONLY);
        tdir = fields.integer("TDIR", SHORT, READ_ONLY);
        athm = fields.integer("ATHM", SHORT, READ_ONLY);
        mip = fields.integer("MIP", USHORT, READ_ONLY);
        msta = fields.integer("MSTA", UINT, READ_ONLY);
        motions = fields.slot();
        timer = new RecordTimer(fields.slot());
    }

    List<RecordField> readBacks() {
        return List.of(rbv, drbv, steps.get(0), steps.get(1), steps.get(2), rvel, movn, tdir, athm, mip, msta);
    }

    @Nullable
    Motion motion(DbRecord record) {
        return motions.get(record);
    }

    boolean hasArrived(DbRecord record) {
        Motion motion = motions.get(record);
        return motion != null && motion.secondsLeft(now(record)) == 0;
    }

    /** The dial position at this moment. */
    double position(DbRecord record) {
        Motion motion = motions.get(record);
        return motion == null ? drbv.get(record) : motion.positionAt(now(record));
    }

    /** Says where an axis that stands still is. */
    void redefine(DbRecord record, double dial) {
        drbv.set(record, dial);
    }

    void move(DbRecord record, Motion.Purpose purpose, double to, double speed) {
        halt(record);
        double from = drbv.get(record);
        motions.set(record, new Motion(purpose, from, to, speed, now(record)));
        if (to != from) {
            tdir.set(record, scale.fromSteps(record, 1) * (to - from) > 0);
        }
        schedule(record);
    }

    void halt(DbRecord record) {
        Motion motion = motions.get(record);
        if (motion != null && motion.purpose().isHome() && hasArrived(record)) {
            msta.set(record, msta.get(record) | HOMED);
        }
        drbv.set(record, position(record));
        motions.set(record, null);
        schedule(record);
    }

    private void schedule(DbRecord record) {
        timer.cancel(record);
        Motion motion = motions.get(record);
        if (motion != null) {
            timer.start(record, Math.min(SECONDS_BETWEEN_READINGS, motion.secondsLeft(now(record))), this::tick);
        }
    }

    private void tick(DbRecord record) {
        if (motions.get(record) != null) {
            schedule(record);
            onReading.run(record);
        }
    }

    /** Brings the read-back fields up to date. */
    void read(DbRecord record) {
        Motion motion = motions.get(record);
        double dial = position(record);
        drbv.set(record, dial);
        rbv.set(record, scale.toUser(record, dial));
        steps.forEach(field -> field.set(record, scale.toSteps(record, dial)));
        rvel.set(
                record,
                motion == null ? 0 : scale.toSteps(record, Math.copySign(motion.speed(), motion.to() - motion.from())));
        movn.set(record, motion != null);
        mip.set(record, motion == null ? 0 : motion.purpose().bit);
        long homed = msta.get(record) & HOMED;
        athm.set(record, homed != 0 && dial == 0);
        msta.set(
                record,
                homed
                        | (motion == null ? DONE : MOVING)
                        | (tdir.isSet(record) ? FORWARD : 0)
                        | (athm.isSet(record) ? AT_HOME : 0));
    }

    private static long now(DbRecord record) {
        return record.engine().clock().nanoTime();
    }
}
