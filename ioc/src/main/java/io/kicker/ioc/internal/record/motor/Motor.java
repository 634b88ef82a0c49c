package io.kicker.ioc.internal.record.motor;

import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.motor.MotorTarget.Demand;
import io.kicker.ioc.internal.record.part.Changes;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.RecordTimer;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/**
 * {@code motor}, on a simulated axis. The record is free while it moves, so that it can be stopped or sent elsewhere,
 * but it holds back its forward link, and so a put's completion, until it is done.
 */
public class Motor extends RecordType {
    private static final double SECONDS_BETWEEN_READINGS = 0.1;

    /** The motor module's order, in which RBV comes before these and DMOV after them. */
    private static final String POSTED = """
            RRBV DRBV RMP REP RVEL DIFF RDIF MSTA VAL DVAL RVAL TDIR CDIR MIP HLM LLM SPMG RLV OFF DHLM DLLM HLS RHLS
            LLS RLLS ATHM MRES LVIO STOP SREV UREV MISS SET FOFF TWF TWR SYNC STUP JOGF JOGR HOMF HOMR RHLM RLLM MOVN""";

    // The choices of RSTM that differ for an axis without an encoder.
    private static final int NEVER = 0;
    private static final int ALWAYS = 1;

    private final MotorScale scale = new MotorScale(fields);
    private final MotorTarget target = new MotorTarget(fields, scale);
    private final MotorReadings readings = new MotorReadings(fields, scale);
    private final MotorDrive drive = new MotorDrive(fields, scale, target, readings);
    private final Deadbands deadbands = new Deadbands(fields, readings.rbv);
    private final ChoiceField set = fields.menu("SET", Choices.of("Use", "Set"), OPERATOR);
    private final IntField igset = fields.integer("IGSET", SHORT);
    private final ChoiceField foff = fields.menu("FOFF", Choices.of("Variable", "Frozen"), OPERATOR);
    private final IntField sync = fields.integer("SYNC", SHORT, PROCESSES);
    private final ChoiceField stup = fields.menu("STUP", Choices.of("OFF", "ON", "BUSY"), PROCESSES, OPERATOR);
    private final ChoiceField rstm = fields.menu("RSTM", Choices.of("Never", "Always", "NearZero", "Conditional"));
    private final IntField dmov = fields.integer("DMOV", SHORT, READ_ONLY).initially(1);
    private final LinkField rlnk = fields.output("RLNK");
    private final Slot<Axis> axes = fields.slot();
    private final RecordTimer timer = new RecordTimer(fields.slot());
    private final Changes changes;
    private final Changes done = new Changes(fields, List.of(dmov));

    /** Whether the record is being processed only because the axis has moved. */
    private final IntField reporting = fields.hidden(BOOLEAN);

    public Motor(MotorSim controllers) {
        super("motor");
        rstm.initially(2);
        fields.device("Soft Channel");
        fields.deviceLink(fields.output("OUT"));
        new Display(fields, target.val);
        MotorSettings.declare(fields, scale);
        MotorSettings.presentUnits(fields, (TextField) declared("EGU"));
        changes = new Changes(
                fields, MotorSettings.words(POSTED).stream().map(this::declared).toList());
        for (RecordField position : List.of(target.val, target.dval, readings.rbv, readings.drbv)) {
            position.present((record, into) -> into.ranges(scale.limits(record, position)));
        }
        scale.resolution().forEach(field -> field.afterPut(this::keepDialPosition));
        shortcut("SSET", set, true);
        shortcut("SUSE", set, false);
        shortcut("FOF", foff, true);
        shortcut("VOF", foff, false);
        fields.onStart(record -> start(record, controllers));
    }

    private RecordField declared(String name) {
        return Objects.requireNonNull(field(name));
    }

    private void shortcut(String name, ChoiceField mode, boolean on) {
        fields.integer(name, SHORT, OPERATOR).afterPut(record -> {
            mode.set(record, on);
            changes.post(record);
        });
    }

    private void start(DbRecord record, MotorSim controllers) {
        common.stamp(record);
        Axis axis;
        try {
            axis = new Axis(controllers.travel(record), record.engine().clock());
        } catch (IllegalArgumentException missing) {
            LoggerFactory.getLogger(Motor.class).warn("{}: {}", record, missing.getMessage());
            showNoAxis(record);
            return;
        }
        axes.set(record, axis);
        double loaded = target.loaded(record);
        if (rstm.get(record) == ALWAYS || (rstm.get(record) != NEVER && axis.position() == 0)) {
            axis.redefine(scale.whole(record, scale.toSteps(record, loaded)));
        }
        target.setDial(record, readings.dial(record, axis));
        record.setUndefined(false);
        report(record, axis);
    }

    /** A motor that seemed to move would deceive whoever relies on the real one. */
    private void showNoAxis(DbRecord record) {
        record.raise(Condition.COMM, Severity.INVALID, "Kicker has no driver for this motor");
        changes.post(record, deadbands.post(record));
    }

    private Axis axis(DbRecord record) {
        return Objects.requireNonNull(axes.get(record));
    }

    @Override
    protected final Sequence sequence() {
        Sequence withAxis = Sequence.of()
                .when(record -> !reporting.isSet(record), Sequence.of(target.loop::fetch, this::applyCommands))
                .then(record -> rlnk.write(record, readings.rbv))
                .then(record -> {
                    if (!dmov.isSet(record)) {
                        record.control().stop();
                    }
                });
        return Sequence.of()
                .when(record -> axes.get(record) != null, withAxis)
                .when(record -> axes.get(record) == null, Sequence.of(common::stamp, record -> {
                    showNoAxis(record);
                    record.control().fail();
                }));
    }

    private void applyCommands(DbRecord record) {
        Axis axis = axis(record);
        axis.update();
        common.stamp(record);
        Demand demand = target.takeDemand(record);
        if (demand != null) {
            // DMOV falls for every demand, even one that is refused or already met, since clients wait for it to rise.
            dmov.set(record, false);
            done.post(record);
            if (set.isSet(record) && !igset.isSet(record)) {
                redefine(record, axis, demand);
            } else {
                drive.moveTo(record, axis, demand);
            }
            if (demand.byUser()) {
                // A client that takes its own put for the value must hear what has become of it.
                changes.mark(record, target.val);
            }
        } else if (sync.isSet(record) && drive.isDone(record)) {
            target.setDial(record, readings.dial(record, axis));
        }
        sync.set(record, false);
        stup.set(record, false);
        drive.obey(record);
        if (!drive.isDone(record)) {
            dmov.set(record, false);
            done.post(record);
        }
        drive.steer(record, axis);
        report(record, axis);
    }

    /** A user position changes OFF, and any other the count of steps. With FOFF, all change the count and not OFF. */
    private void redefine(DbRecord record, Axis axis, Demand demand) {
        if (!Double.isFinite(scale.toSteps(record, demand.dial()))) {
            return;
        }
        double user = demand.byUser() || foff.isSet(record) ? demand.user() : target.val.get(record);
        double dial = demand.dial();
        if (demand.byUser() && !foff.isSet(record)) {
            dial = readings.dial(record, axis);
        } else {
            axis.redefine(scale.whole(record, scale.toSteps(record, dial)));
        }
        if (!foff.isSet(record)) {
            scale.calibrate(record, dial, user);
        }
        drive.rest(record, axis, user, dial);
    }

    private void keepDialPosition(DbRecord record) {
        Axis axis = axes.get(record);
        if (axis != null) {
            axis.redefine(scale.whole(record, scale.toSteps(record, readings.drbv.get(record))));
        }
    }

    /** A moving motor that is disabled comes to its end all the same. */
    private void poll(DbRecord record) {
        Axis axis = axis(record);
        axis.update();
        drive.steer(record, axis);
        common.stamp(record);
        report(record, axis);
        reporting.set(record, true);
        record.process();
        reporting.set(record, false);
    }

    private void report(DbRecord record, Axis axis) {
        readings.read(record, axis);
        target.compare(record, readings.drbv.get(record));
        dmov.set(record, drive.isDone(record));
        int events = deadbands.post(record);
        changes.post(record, events);
        done.post(record, events);
        if (drive.isBusy(record, axis)) {
            timer.start(record, Math.min(SECONDS_BETWEEN_READINGS, drive.secondsLeft(record, axis)), this::poll);
        } else {
            timer.cancel(record);
        }
    }
}
