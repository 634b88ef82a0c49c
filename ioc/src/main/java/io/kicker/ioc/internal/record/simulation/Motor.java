package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.simulation.Motion.Purpose;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code motor}, with a simulated mechanism. The record is free while it moves, so that it can be stopped or sent
 * elsewhere, but it holds back its forward link, and so a put's completion, until it stands still.
 */
final class Motor extends RecordType {
    // The choices of SPMG.
    private static final int STOPPED = 0;
    private static final int PAUSED = 1;
    private static final int MOVE_ONCE = 2;
    private static final int GO = 3;

    private final RealField val = fields.real("VAL", PROCESSES, ON_SCALE);
    private final RealField dval = fields.real("DVAL", PROCESSES);
    private final IntField rval = fields.integer("RVAL", INT, PROCESSES);
    private final RealField rlv = fields.real("RLV", PROCESSES);
    private final RealField twv = fields.real("TWV");
    private final IntField twf = button("TWF");
    private final IntField twr = button("TWR");
    private final IntField jogf = button("JOGF");
    private final IntField jogr = button("JOGR");
    private final IntField homf = button("HOMF");
    private final IntField homr = button("HOMR");
    private final IntField stop = button("STOP");
    private final ChoiceField spmg = fields.menu("SPMG", Choices.of("Stop", "Pause", "Move", "Go"), PROCESSES);
    private final ChoiceField set = fields.menu("SET", Choices.of("Use", "Set"));
    private final ChoiceField foff = fields.menu("FOFF", Choices.of("Variable", "Frozen"));
    private final IntField dmov = fields.integer("DMOV", SHORT, READ_ONLY).initially(1);
    private final IntField lvio = fields.integer("LVIO", SHORT, READ_ONLY);
    private final RealField diff = fields.real("DIFF", READ_ONLY);
    private final LinkField rlnk = fields.output("RLNK");
    private final ClosedLoop loop = new ClosedLoop(fields, val);
    private final MotorScale scale = new MotorScale(fields);
    private final MotorSpeeds speeds = new MotorSpeeds(fields, scale);
    private final MotorAxis axis = new MotorAxis(fields, scale, this::onReading);
    private final Changes changes;

    /** The dial position that was last accepted as the target. */
    private final RealField ldvl = fields.real("LDVL", READ_ONLY);

    /** Which of VAL, DVAL and RVAL has been written since the record was last processed. */
    private final Slot<RecordField> demand = fields.slot();

    /** Whether the record is being processed only because the axis has moved. */
    private final IntField reporting = fields.hidden(BOOLEAN);

    Motor() {
        super("motor");
        spmg.initially(GO);
        fields.device("Soft Channel");
        fields.deviceLink(fields.output("OUT"));
        MotorSettings.declare(fields);
        new Display(fields, val);
        List<RecordField> posted = new ArrayList<>(axis.readBacks());
        // DMOV is last, so a client that waits for it already has the position.
        posted.addAll(List.of(
                val, dval, rval, rlv, twf, twr, jogf, jogr, homf, homr, stop, spmg, set, foff, lvio, diff, dmov));
        changes = new Changes(fields, posted);
        for (RecordField target : List.of(val, dval, rval)) {
            target.afterPut(record -> demand.set(record, target));
        }
        for (RecordField position : List.of(val, dval, axis.rbv, axis.drbv)) {
            position.present((record, into) -> into.ranges(scale.limits(record, position)));
        }
        scale.calibration().forEach(field -> field.afterPut(record -> setTarget(record, ldvl.get(record))));
        shortcut("SSET", set, true);
        shortcut("SUSE", set, false);
        shortcut("FOF", foff, true);
        shortcut("VOF", foff, false);
        fields.onStart(this::start);
    }

    private IntField button(String name) {
        return fields.integer(name, SHORT, PROCESSES);
    }

    private void shortcut(String name, ChoiceField mode, boolean on) {
        fields.integer(name, SHORT).afterPut(record -> {
            mode.set(record, on);
            changes.post(record);
        });
    }

    /** Sites have versions of this record with fields of their own. */
    @Override
    public RecordField undeclaredField(String fieldName) {
        return UntypedField.declare(fields, fieldName, allFields().size());
    }

    private void start(DbRecord record) {
        loop.loadConstant(record);
        boolean fromUser = dval.get(record) == 0 && val.get(record) != 0;
        double dial = fromUser ? scale.toDial(record, val.get(record)) : dval.get(record);
        axis.redefine(record, dial);
        setTarget(record, dial);
        record.setUndefined(false);
        changes.reset(record);
        common.stamp(record);
        postReadBacks(record);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of()
                .when(
                        record -> !reporting.isSet(record),
                        Sequence.of(loop::fetch, common::stamp, this::applyCommands, this::postReadBacks))
                .then(record -> rlnk.write(record, axis.rbv))
                .then(record -> {
                    if (axis.motion(record) != null) {
                        record.control().stop();
                    }
                });
    }

    /** A moving motor that is disabled comes to its end all the same. */
    private void onReading(DbRecord record) {
        Motion motion = axis.motion(record);
        if (motion != null && axis.hasArrived(record)) {
            axis.halt(record);
            lvio.set(record, lvio.isSet(record) || motion.purpose().isJog());
            if (motion.purpose() != Purpose.MOVE) {
                stopHere(record);
            }
            spmg.set(record, spmg.get(record) == MOVE_ONCE ? PAUSED : spmg.get(record));
        }
        common.stamp(record);
        postReadBacks(record);
        reporting.set(record, true);
        record.process();
        reporting.set(record, false);
    }

    private void applyCommands(DbRecord record) {
        Double wanted = takeDemand(record);
        if (stop.isSet(record) || spmg.get(record) == STOPPED) {
            stop.set(record, false);
            stopHere(record);
        } else if (wanted != null && set.isSet(record)) {
            redefine(record, wanted);
        } else if (wanted != null) {
            accept(record, wanted);
        }
        demand.set(record, null);
        if (spmg.get(record) == PAUSED) {
            endManualMotion(record);
            axis.halt(record);
        } else {
            drive(record);
        }
    }

    /** The dial position that has been asked for, if any has. */
    @SuppressWarnings("ReferenceEquality") // a field is one object
    private @Nullable Double takeDemand(DbRecord record) {
        double offset =
                rlv.get(record) + (twf.isSet(record) ? twv.get(record) : 0) - (twr.isSet(record) ? twv.get(record) : 0);
        rlv.set(record, 0);
        twf.set(record, false);
        twr.set(record, false);
        boolean followsLink = loop.isClosed(record) && val.get(record) != scale.toUser(record, ldvl.get(record));
        if (offset != 0 || followsLink) {
            val.set(record, val.get(record) + offset);
            demand.set(record, val);
        }
        RecordField written = demand.get(record);
        if (written == null) {
            return null;
        } else if (written == val) {
            return scale.toDial(record, val.get(record));
        }
        return written == dval ? dval.get(record) : scale.fromSteps(record, rval.get(record));
    }

    /** DMOV falls for every demand, even one that is refused or already met, since clients wait for it to rise. */
    private void accept(DbRecord record, double dial) {
        lvio.set(record, !Double.isFinite(dial) || !scale.permits(record, axis.position(record), dial));
        double asked = val.get(record);
        if (lvio.isSet(record)) {
            setTarget(record, ldvl.get(record));
        } else {
            endManualMotion(record);
            setTarget(record, dial);
            // The way through dial coordinates must not change the last digit of what was written.
            val.set(record, scale.toDial(record, asked) == dial ? asked : val.get(record));
        }
        dmov.set(record, false);
        changes.post(record);
    }

    /** With SET, a new user position changes the offset unless that is frozen, and any other changes the dial. */
    private void redefine(DbRecord record, double dial) {
        boolean byOffset = val.equals(demand.get(record)) && !foff.isSet(record);
        axis.halt(record);
        if (Double.isFinite(dial) && byOffset) {
            scale.calibrate(record, axis.position(record), val.get(record));
        } else if (Double.isFinite(dial)) {
            axis.redefine(record, dial);
        }
        stopHere(record);
    }

    /** Unlike a move, a jog or a search for home is not resumed after a pause. */
    private void endManualMotion(DbRecord record) {
        Motion motion = axis.motion(record);
        if (motion != null && motion.purpose() != Purpose.MOVE) {
            stopHere(record);
        }
        clearButtons(record);
    }

    /** Makes the axis do what the target and the buttons ask for, within the limits as they are now. */
    private void drive(DbRecord record) {
        Purpose purpose = purpose(record);
        Motion motion = axis.motion(record);
        double here = axis.position(record);
        double to = ldvl.get(record);
        if (purpose.isJog()) {
            to = scale.end(record, here, (purpose == Purpose.JOG_FORWARD) == (scale.sign(record) > 0));
        } else if (purpose.isHome()) {
            to = 0;
        } else if (motion != null && motion.purpose() != Purpose.MOVE) {
            stopHere(record);
            return;
        } else if (!scale.permits(record, here, to)) {
            lvio.set(record, true);
            stopHere(record);
            return;
        } else if (to == here) {
            axis.halt(record);
            return;
        }
        if (motion == null || motion.purpose() != purpose || motion.to() != to) {
            lvio.set(record, purpose == Purpose.MOVE && lvio.isSet(record));
            axis.move(record, purpose, to, speeds.of(record, purpose));
        }
    }

    private Purpose purpose(DbRecord record) {
        if (homf.isSet(record) || homr.isSet(record)) {
            return homf.isSet(record) ? Purpose.HOME_FORWARD : Purpose.HOME_REVERSE;
        }
        return jogf.isSet(record) ? Purpose.JOG_FORWARD : jogr.isSet(record) ? Purpose.JOG_REVERSE : Purpose.MOVE;
    }

    /** Stops, and takes the present position for the target. */
    private void stopHere(DbRecord record) {
        axis.halt(record);
        clearButtons(record);
        setTarget(record, axis.position(record));
    }

    private void clearButtons(DbRecord record) {
        List.of(jogf, jogr, homf, homr).forEach(button -> button.set(record, false));
    }

    private void setTarget(DbRecord record, double dial) {
        ldvl.set(record, dial);
        dval.set(record, dial);
        val.set(record, scale.toUser(record, dial));
        rval.set(record, scale.toSteps(record, dial));
    }

    private void postReadBacks(DbRecord record) {
        axis.read(record);
        diff.set(record, ldvl.get(record) - axis.drbv.get(record));
        dmov.set(record, axis.motion(record) == null);
        changes.post(record, record.settleAlarm());
    }
}
