package io.kicker.ioc.internal.record.engine;

import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Runs records through their steps, under their lock.
 *
 * <p>When a step asks for the target of a link to be processed, the loop turns to that record and comes back when it
 * has finished or has to wait. The way back is kept in the records, so a chain of any length needs neither stack nor
 * heap.
 */
final class Processor {
    /** How often a record may be found still active before it alarms. */
    private static final int PATIENCE = 10;

    /** How many steps come before those of the type. Most records can leave them out. */
    private static final int PROLOGUE = 2;

    private Processor() {}

    /** Puts the steps that all records share around those of a type. */
    static Sequence around(CommonFields common, Sequence own) {
        return Sequence.of(Processor::stopIfDisabled, common.tsel::ready)
                .then(own)
                .ifLinked(common.flnk, common.flnk::forward);
    }

    static void process(DbRecord record) {
        if (begin(record, false)) {
            run(record);
        }
    }

    static void resume(DbRecord record) {
        if (record.waiting) {
            record.waiting = false;
            // What the record waits for can end before the step that started it has returned.
            if (!record.running) {
                run(record);
            }
        }
    }

    private static void run(DbRecord first) {
        DbRecord record = first;
        record.running = true;
        while (record != null) {
            advance(record);
            DbRecord callee = record.callee;
            record = callee == null ? leave(record) : enter(record, callee);
        }
    }

    private static void advance(DbRecord record) {
        Step[] steps = record.type().steps();
        while (record.next < steps.length && !record.waiting && record.callee == null) {
            try {
                Sequence.run(steps[record.next++], record);
            } catch (RuntimeException | Error e) {
                LoggerFactory.getLogger(Processor.class).error("A step of {} failed", record, e);
                record.raise(Condition.SOFT, Severity.INVALID, "processing failed");
            }
            record.repeating = record.repeatAsked;
            record.repeatAsked = false;
        }
    }

    /** Turns from a record to the target of its link, and gives whichever of them is to go on. */
    private static DbRecord enter(DbRecord source, DbRecord target) {
        source.callee = null;
        source.calleeFailed = false;
        if (!target.active) {
            target.forPut = source.forPut;
            if (source.completion != null) {
                source.completion.extendTo(target);
            }
        } else if (source.forPut && !target.running) {
            // A client's value must not be lost on a record that is busy, but a loop of links goes round only once.
            target.forPut = false;
            target.reprocess = true;
        }
        if (!begin(target, source.traced)) {
            return source;
        }
        target.caller = source;
        target.running = true;
        return target;
    }

    /** Turns from a record that has finished or has to wait, back to the one that processed it. */
    private static @Nullable DbRecord leave(DbRecord record) {
        record.running = false;
        if (!record.waiting) {
            if (record.next != DbRecord.STOPPED) {
                conclude(record);
            }
            record.active = false;
            FieldWriter.wake(record);
        }
        DbRecord caller = record.caller;
        record.caller = null;
        if (caller != null && record.failed && !record.waiting && caller.calling != null) {
            caller.calling.targetFailed(caller);
        }
        return caller;
    }

    private static boolean begin(DbRecord record, boolean traced) {
        if (record.active) {
            missScan(record);
            return false;
        }
        record.active = true;
        record.next = needsPrologue(record) ? 0 : PROLOGUE;
        record.missedScans = 0;
        record.failed = false;
        record.hasWaited = false;
        record.traced = traced || record.common.tpro.isSet(record);
        if (record.traced) {
            record.engine().trace(record);
        }
        return true;
    }

    private static boolean needsPrologue(DbRecord record) {
        CommonFields common = record.common;
        return !common.sdis.isEmpty(record) || !common.tsel.isEmpty(record) || isDisabled(record);
    }

    private static boolean isDisabled(DbRecord record) {
        return record.common.disa.get(record) == record.common.disv.get(record);
    }

    private static void missScan(DbRecord record) {
        if (record.alarm.condition() == Condition.SCAN) {
            return;
        }
        int missed = record.missedScans;
        record.missedScans = (missed + 1) & 0xff;
        if (missed >= PATIENCE && record.alarm.severity() != Severity.INVALID) {
            record.raise(Condition.SCAN, Severity.INVALID, "Async in progress");
            record.post(record.type().value(), record.settleAlarm() | DbRecord.CHANGED);
        }
    }

    private static void stopIfDisabled(DbRecord record) {
        CommonFields common = record.common;
        if (!common.sdis.ready(record)) {
            return;
        }
        common.sdis.read(record, common.disa);
        if (isDisabled(record)) {
            Alarms.disable(record);
            record.reprocess = false;
            conclude(record);
            record.stop();
        }
    }

    private static void conclude(DbRecord record) {
        if (record.completion != null) {
            record.completion.release(record);
        }
        if (record.reprocess) {
            record.reprocess = false;
            record.afterUnlock(() -> record.locked(Processor::process));
        }
        record.forPut = false;
    }
}
