package io.kicker.ioc.internal.record.motor;

import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.LONG;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.motor.Motion.Profile;
import java.util.List;

/** Takes an axis through a move, a jog or a search for home. MIP says how far that has come. */
final class MotorDrive {
    // The values of MIP.
    private static final int IDLE = 0;
    private static final int JOG_FORWARD = 0x1;
    private static final int JOG_REVERSE = 0x2;
    private static final int HOME_FORWARD = 0x8;
    private static final int HOME_REVERSE = 0x10;
    private static final int MOVE = 0x20;
    private static final int BACKLASH = 0x100;
    private static final int STOPPING = 0x200;
    private static final int SETTLING = 0x400;

    // The choices of SPMG.
    private static final Choices MODES = Choices.of("Stop", "Pause", "Move", "Go");
    private static final int STOP = 0;
    private static final int PAUSE = 1;
    private static final int MOVE_ONCE = 2;
    private static final int GO = 3;

    private final MotorScale scale;
    private final MotorSpeeds speeds;
    private final MotorTarget target;
    private final MotorReadings readings;
    private final List<Button> buttons;
    private final IntField mip;
    private final IntField stop;
    private final ChoiceField spmg;
    private final ChoiceField lspg;
    private final IntField lvio;
    private final IntField miss;
    private final IntField cdir;
    private final RealField bdst;
    private final RealField dly;

    /** The clock's {@code nanoTime} at which DLY is over. */
    private final IntField settled;

    private record Button(IntField field, int state) {}

    MotorDrive(Fields fields, MotorScale scale, MotorTarget target, MotorReadings readings) {
        this.scale = scale;
        this.target = target;
        this.readings = readings;
        speeds = new MotorSpeeds(fields, scale);
        buttons = List.of(
                new Button(fields.integer("HOMF", SHORT, PROCESSES), HOME_FORWARD),
                new Button(fields.integer("HOMR", SHORT, PROCESSES), HOME_REVERSE),
                new Button(fields.integer("JOGF", SHORT, PROCESSES, OPERATOR), JOG_FORWARD),
                new Button(fields.integer("JOGR", SHORT, PROCESSES, OPERATOR), JOG_REVERSE));
        mip = fields.integer("MIP", USHORT, READ_ONLY);
        stop = fields.integer("STOP", SHORT, PROCESSES, OPERATOR);
        spmg = fields.menu("SPMG", MODES, PROCESSES, OPERATOR);
        lspg = fields.menu("LSPG", MODES, READ_ONLY);
        spmg.initially(GO);
        lspg.initially(GO);
        lvio = fields.integer("LVIO", SHORT, READ_ONLY);
        miss = fields.integer("MISS", SHORT, READ_ONLY);
        cdir = fields.integer("CDIR", SHORT, READ_ONLY);
        bdst = fields.real("BDST", OPERATOR);
        dly = fields.real("DLY");
        settled = fields.hidden(LONG);
    }

    boolean isDone(DbRecord record) {
        return mip.get(record) == IDLE;
    }

    /** Whether time alone will change something. A paused motor is neither busy nor done. */
    boolean isBusy(DbRecord record, Axis axis) {
        return axis.isMoving() || mip.get(record) == SETTLING;
    }

    /** The seconds until the axis has arrived, or has settled. */
    double secondsLeft(DbRecord record, Axis axis) {
        if (mip.get(record) == SETTLING) {
            return (double) (settled.get(record) - now(record)) / 1e9;
        }
        return axis.secondsLeft();
    }

    /** Makes a demand the target, unless it is beyond a soft limit. */
    void moveTo(DbRecord record, Axis axis, MotorTarget.Demand demand) {
        double here = readings.dial(record, axis);
        boolean countable = Double.isFinite(scale.toSteps(record, demand.dial()));
        lvio.set(record, !countable || !scale.permits(record, here, demand.dial()));
        if (!lvio.isSet(record)) {
            releaseButtons(record);
            target.set(record, demand.user(), demand.dial());
            // A move ends with a stretch in the direction of BDST. One that fits within that stretch is made at once.
            double share = (demand.dial() - here) / bdst.get(record);
            mip.set(record, share >= 0 && share <= 1 ? BACKLASH : MOVE);
        }
    }

    /** Follows STOP, SPMG and the buttons. */
    void obey(DbRecord record) {
        int pressed = buttons.stream()
                .filter(button -> button.field.isSet(record))
                .mapToInt(Button::state)
                .findFirst()
                .orElse(IDLE);
        boolean stops = stop.isSet(record) || (spmg.get(record) == STOP && lspg.get(record) != STOP);
        boolean manual = buttons.stream().anyMatch(button -> button.state == mip.get(record));
        stop.set(record, false);
        lspg.copy(record, spmg);
        if (stops || isHeld(record) || pressed == IDLE) {
            releaseButtons(record);
            if (manual || (stops && !isDone(record))) {
                mip.set(record, STOPPING);
            }
        } else if (pressed != mip.get(record)) {
            lvio.set(record, false);
            mip.set(record, pressed);
        }
    }

    /** Keeps the axis doing what MIP says, and goes on to the next state when it has done so. */
    void steer(DbRecord record, Axis axis) {
        int state;
        do {
            state = mip.getInt(record);
            step(record, axis, state);
        } while (mip.get(record) != state);
    }

    private void step(DbRecord record, Axis axis, int state) {
        switch (state) {
            case MOVE, BACKLASH -> move(record, axis, state);
            case JOG_FORWARD, JOG_REVERSE -> {
                boolean up = (state == JOG_FORWARD) == (scale.sign(record) > 0);
                double end = scale.end(record, readings.dial(record, axis), up);
                if (reaches(record, axis, scale.toSteps(record, end), speeds.jog(record))) {
                    lvio.set(record, true);
                    mip.set(record, STOPPING);
                }
            }
            case HOME_FORWARD, HOME_REVERSE -> {
                boolean found = reaches(record, axis, axis.home(), speeds.home(record));
                readings.setHomed(record, found);
                mip.set(record, found ? STOPPING : mip.get(record));
            }
            case STOPPING -> {
                axis.brake();
                if (!axis.isMoving()) {
                    releaseButtons(record);
                    target.setDial(record, readings.dial(record, axis));
                    settle(record);
                }
            }
            case SETTLING -> {
                if (secondsLeft(record, axis) <= 0) {
                    spmg.set(record, spmg.get(record) == MOVE_ONCE ? PAUSE : spmg.get(record));
                    mip.set(record, IDLE);
                }
            }
            default -> {}
        }
    }

    private void move(DbRecord record, Axis axis, int state) {
        double backlash = state == MOVE && Double.isFinite(bdst.get(record)) ? bdst.get(record) : 0;
        double steps = scale.whole(record, scale.toSteps(record, target.dial(record) - backlash));
        if (isHeld(record)) {
            axis.brake();
        } else if (!scale.permits(record, readings.dial(record, axis), target.dial(record))) {
            lvio.set(record, true);
            mip.set(record, STOPPING);
        } else if (reaches(record, axis, steps, state == MOVE ? speeds.usual(record) : speeds.backlash(record))) {
            miss.set(record, false);
            if (backlash == 0) {
                settle(record);
            } else {
                mip.set(record, BACKLASH);
            }
        }
    }

    /** Heads for a position, and says whether the axis stands there. A switch or a stall ends the attempt. */
    private boolean reaches(DbRecord record, Axis axis, double steps, Profile profile) {
        if (!axis.isMoving() && scale.whole(record, axis.position()) == steps) {
            return true;
        }
        axis.approach(steps, profile);
        if (!axis.isMoving()) {
            return true;
        }
        double direction = axis.direction();
        cdir.set(record, steps > axis.position());
        readings.setDirection(record, direction);
        if (readings.isStalled(record) || readings.isAtSwitch(record, axis, direction)) {
            axis.halt();
            miss.set(record, readings.isStalled(record));
            mip.set(record, STOPPING);
        }
        return false;
    }

    /** Ends whatever is going on, at once, and takes a position for the target. */
    void rest(DbRecord record, Axis axis, double user, double dial) {
        axis.halt();
        releaseButtons(record);
        target.set(record, user, dial);
        mip.set(record, IDLE);
    }

    private void settle(DbRecord record) {
        settled.set(record, now(record) + Math.round(Math.min(dly.get(record), 1e6) * 1e9));
        mip.set(record, SETTLING);
    }

    private boolean isHeld(DbRecord record) {
        return spmg.get(record) == STOP || spmg.get(record) == PAUSE;
    }

    private void releaseButtons(DbRecord record) {
        buttons.forEach(button -> button.field.set(record, false));
    }

    private static long now(DbRecord record) {
        return record.engine().clock().nanoTime();
    }
}
