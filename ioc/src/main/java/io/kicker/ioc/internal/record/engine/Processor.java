package io.kicker.ioc.internal.record.engine;

import static io.kicker.pvdata.ScalarType.UBYTE;

import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * How far one record's processing has come, and the loop that takes it further. The methods need the record's lock.
 *
 * <p>When a step asks for the target of a link to be processed, the loop turns to that record and comes back when it
 * has finished or has to wait. Each processor remembers its caller, so a chain of any length needs neither stack nor
 * heap.
 *
 * <pre>
 *         park          process            suspend                step returns
 * PARKED ◄────► IDLE ◄──────────► RUNNING ◄───────► SUSPENDING ──────────────► WAITING
 *                      last step     ▲      resume                                │
 *                                    └─────────────────── resume ─────────────────┘
 * </pre>
 *
 * HELD is as PARKED, but remembers that the record is to be processed.
 */
final class Processor implements StepControl {
    // The states, in all but the first of which PACT is 1. They are numbers because each store of an enum's reference
    // would give the garbage collector work.
    private static final byte IDLE = 0;
    private static final byte PARKED = 1;
    private static final byte RUNNING = 2;
    private static final byte SUSPENDING = 3;
    private static final byte WAITING = 4;
    private static final byte HELD = 5;

    /** How often a record may be found still active before it alarms. */
    private static final int MOST_MISSED_SCANS = 10;

    /** How many steps come before those of the type. Most records can leave them out. */
    private static final int PROLOGUE = 2;

    private static final int STOPPED = Integer.MAX_VALUE;

    private final DbRecord record;
    private byte state = IDLE;

    // The place in the sequence: the next step, the turns of a loop that are left, and whether a step runs again.
    private int next;
    private int turnsLeft;
    private boolean repeating;
    private boolean repeatAsked;

    // What has happened since this processing began.
    private int missedScans;
    private boolean hasWaited;
    private boolean failed;
    private boolean traced;

    // The chain of links.
    private @Nullable Processor caller;
    private @Nullable Processor callee;
    private @Nullable LinkField linkInUse;
    private boolean calleeFailed;

    // Clients' puts: PUTF, RPRO, and the put that waits for this processing.
    private boolean forPut;
    private boolean reprocess;
    private @Nullable PutCompletion completion;
    private boolean reprocessDue;
    boolean valueWasPut;

    private boolean notifiesDevice;

    /** What the record is suspended for, if the engine knows. */
    @Nullable
    String awaited;

    Processor(DbRecord record) {
        this.record = record;
    }

    /** Puts the steps that all records share around those of a type. */
    static Sequence around(CommonFields common, Sequence own) {
        return Sequence.of(record -> record.processor.stopIfDisabled(), common.tsel::ready)
                .then(own)
                .ifLinked(common.flnk, common.flnk::forward);
    }

    /** Declares the fields that show this state. */
    static void declare(Fields fields) {
        fields.add(StateField.number("LCNT", UBYTE, null, record -> record.processor.missedScans));
        fields.add(StateField.number("PACT", UBYTE, null, record -> record.isActive() ? 1 : 0));
        fields.add(StateField.number("PUTF", UBYTE, null, record -> record.processor.forPut ? 1 : 0));
        fields.add(StateField.number("RPRO", UBYTE, null, record -> record.processor.reprocess ? 1 : 0));
    }

    boolean isActive() {
        return state != IDLE;
    }

    private boolean isInLoop() {
        return state == RUNNING || state == SUSPENDING;
    }

    /** Whether the record is part of a put with completion that a client still waits for. */
    boolean isAwaited() {
        return completion != null && !completion.isAbandoned();
    }

    boolean hasWaited() {
        return hasWaited;
    }

    void process() {
        if (begin(false)) {
            run();
        }
    }

    void processWhenFree() {
        if (isActive()) {
            reprocess = true;
        } else {
            process();
        }
    }

    /** As {@link #processWhenFree}, for a client's put. It gives false if the processing has ended in a failure. */
    boolean processForPut() {
        if (isActive()) {
            if (record.common.tpro.isSet(record)) {
                trace("dbPutField to Active", ", setting RPRO=1");
            }
            reprocess = true;
            return true;
        }
        forPut = true;
        start(false);
        run();
        return isActive() || !failed;
    }

    /** Makes the record's next processing a part of a put with completion. */
    void join(PutCompletion put) {
        completion = put;
        put.addRecord();
    }

    void resume() {
        record.assertLocked();
        if (state == SUSPENDING) {
            // What the record waits for can end before the step that started it has returned.
            state = RUNNING;
        } else if (state == WAITING) {
            state = RUNNING;
            run();
        }
    }

    private boolean begin(boolean callerIsTraced) {
        record.assertLocked();
        if (state == HELD) {
            reprocess = true;
            return false;
        } else if (isActive()) {
            if (callerIsTraced || record.common.tpro.isSet(record)) {
                trace("dbProcess of Active", " with RPRO=" + (reprocess ? 1 : 0));
            }
            missScan();
            return false;
        }
        start(callerIsTraced);
        return true;
    }

    private void start(boolean callerIsTraced) {
        reprocessDue = false;
        CommonFields common = record.common;
        boolean needsPrologue =
                !common.sdis.isEmpty(record) || !common.tsel.isEmpty(record) || isDisabled() || record.missing != null;
        state = RUNNING;
        next = needsPrologue ? 0 : PROLOGUE;
        missedScans = 0;
        failed = false;
        hasWaited = false;
        traced = callerIsTraced || common.tpro.isSet(record);
        if (traced && !needsPrologue) {
            trace("dbProcess of", "");
        }
    }

    /** Prints one of TPRO's lines, in Base's words. */
    private void trace(String before, String after) {
        record.engine().trace(before + " '" + record + "'" + after);
    }

    private void run() {
        Processor present = this;
        while (present != null) {
            present.advance();
            Processor target = present.callee;
            present = target == null ? present.leave() : present.enter(target);
        }
    }

    private void advance() {
        StepRunner steps = record.type().steps();
        while (next < steps.length() && mayGoOn()) {
            try {
                steps.run(record, next);
            } catch (RuntimeException | Error e) {
                failStep(e);
            }
        }
    }

    private boolean mayGoOn() {
        return state == RUNNING && callee == null;
    }

    /** Says whether this step is to run now. If so, {@link #endStep} must follow it. */
    boolean beginStep(int index) {
        if (next != index || !mayGoOn()) {
            return false;
        }
        next = index + 1;
        return true;
    }

    void endStep() {
        repeating = repeatAsked;
        repeatAsked = false;
    }

    private void failStep(Throwable cause) {
        LoggerFactory.getLogger(Processor.class).error("A step of {} failed", record, cause);
        record.raise(Condition.SOFT, Severity.INVALID, "processing failed");
        endStep();
    }

    /** Turns to the target of a link, and gives whichever of the two is to go on. */
    private Processor enter(Processor target) {
        callee = null;
        calleeFailed = false;
        if (!target.isActive()) {
            target.forPut = forPut;
            if (completion != null && completion.mayExtendTo(target.record) && !target.isAwaited()) {
                target.join(completion);
            }
        } else if (forPut && !target.isInLoop()) {
            // A client's value must not be lost on a record that is busy, but a loop of links goes round only once.
            target.forPut = false;
            target.reprocess = true;
        }
        if (!target.begin(traced)) {
            return this;
        }
        target.caller = this;
        return target;
    }

    /** Turns from a record that has finished or has to wait, back to the one that processed it. */
    private @Nullable Processor leave() {
        Processor source = caller;
        caller = null;
        if (state == SUSPENDING) {
            state = WAITING;
            return source;
        }
        if (next != STOPPED) {
            conclude();
        }
        becomeIdle();
        if (failed && source != null && source.linkInUse != null) {
            source.calleeFailed = source.linkInUse.role() == LinkField.Role.INPUT;
            source.linkInUse.targetFailed(source.record);
        }
        return source;
    }

    private void becomeIdle() {
        state = IDLE;
        FieldWriter.wake(record);
        if (notifiesDevice) {
            notifiesDevice = false;
            Objects.requireNonNull(record.driver()).idle();
        }
    }

    private void conclude() {
        if (completion != null) {
            completion.finishRecord();
            completion = null;
        }
        if (reprocess) {
            reprocess = false;
            reprocessDue = true;
            record.afterUnlock(record::process);
        }
        forPut = false;
    }

    private boolean isDisabled() {
        return record.common.disa.get(record) == record.common.disv.get(record);
    }

    private void stopIfDisabled() {
        CommonFields common = record.common;
        if (record.missing != null) {
            failTransfer(record.alarmMessage, true);
            record.post(record.type().value(), forPut ? DbRecord.CHANGED : 0);
            abandon();
        } else if (common.sdis.ready(record)) {
            common.sdis.read(record, common.disa);
            if (isDisabled()) {
                Alarms.disable(record);
                abandon();
            } else if (traced) {
                trace("dbProcess of", "");
            }
        }
    }

    private void abandon() {
        if (traced) {
            trace("dbProcess of Disabled", "");
        }
        reprocess = false;
        conclude();
        stop();
    }

    private void missScan() {
        if (record.alarm.condition() == Condition.SCAN) {
            return;
        }
        int missed = missedScans;
        missedScans = (missed + 1) & 0xff;
        if (missed >= MOST_MISSED_SCANS && record.alarm.severity() != Severity.INVALID) {
            record.raise(Condition.SCAN, Severity.INVALID, "Async in progress");
            record.post(record.type().value(), record.settleAlarm() | DbRecord.CHANGED);
        }
    }

    /** Notes the link that answers for the next {@link #call}. An unchanged reference is not stored again. */
    void useLink(LinkField link) {
        if (linkInUse != link) {
            linkInUse = link;
        }
    }

    /** Has another record processed when the present step returns. */
    void call(DbRecord target) {
        callee = target.processor;
    }

    /** Says, once, whether the record that an input link processed has failed. */
    boolean takeCalleeFailure() {
        boolean failure = calleeFailed;
        calleeFailed = false;
        return failure;
    }

    void repeatStep() {
        next--;
        repeating = true;
        repeatAsked = true;
    }

    void skip(int steps) {
        next += steps;
    }

    /** Starts a loop with a turn for each bit of a mask, and says whether it has any. */
    boolean beginLoop(int mask) {
        turnsLeft = mask;
        return mask != 0;
    }

    int turn() {
        return Integer.numberOfTrailingZeros(turnsLeft);
    }

    /** Goes back by the length of the loop, unless this turn was its last. */
    void endTurn(int length) {
        turnsLeft &= turnsLeft - 1;
        if (turnsLeft != 0) {
            next -= length;
        }
    }

    @Override
    public void suspend() {
        assert isInLoop() : "only a step of " + record + " can suspend it";
        state = SUSPENDING;
        hasWaited = true;
        awaited = null;
    }

    @Override
    public void suspendAndRepeat() {
        suspend();
        repeatStep();
    }

    @Override
    public boolean isRepeating() {
        return repeating;
    }

    @Override
    public void pause(double seconds) {
        suspend();
        awaited = "a delay to end";
        if (seconds > 0) {
            record.after(seconds, record::resume);
        } else {
            record.afterUnlock(record::resume);
        }
    }

    @Override
    public @Nullable String awaited() {
        return state == WAITING ? awaited : null;
    }

    @Override
    public void skipStep() {
        next++;
    }

    @Override
    public void leaveLoop() {
        turnsLeft = Integer.lowestOneBit(turnsLeft);
    }

    @Override
    public void stop() {
        next = STOPPED;
    }

    @Override
    public void fail() {
        failed = true;
    }

    @Override
    public void failTransfer(String cause, boolean write) {
        failed = true;
        if (completion != null) {
            completion.fail(record, cause, write);
        }
    }

    @Override
    public boolean isFree() {
        return state == IDLE && !reprocessDue;
    }

    @Override
    public void notifyWhenIdle() {
        notifiesDevice = true;
    }

    @Override
    public void hold() {
        state = HELD;
        valueWasPut = false;
    }

    @Override
    public boolean endHold() {
        if (reprocess) {
            reprocess = false;
            reprocessDue = true;
            record.afterUnlock(record::process);
        }
        becomeIdle();
        return valueWasPut;
    }

    @Override
    public boolean wasValuePut() {
        return valueWasPut;
    }

    @Override
    public void forgetPut() {
        valueWasPut = false;
    }

    @Override
    public void park(boolean parked) {
        if (state == IDLE || state == PARKED) {
            state = parked ? PARKED : IDLE;
            reprocess = false;
            FieldWriter.wake(record);
        }
    }
}
