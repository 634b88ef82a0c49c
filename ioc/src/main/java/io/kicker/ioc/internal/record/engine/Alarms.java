package io.kicker.ioc.internal.record.engine;

import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;

/** Changes of a record's alarm, and their acknowledgement. All of it needs the record's lock. */
public final class Alarms {
    static final int LONGEST_MESSAGE = 38;

    private Alarms() {}

    /** The alarm of a record that has not been processed. */
    static void initialise(DbRecord record) {
        CommonFields common = record.common;
        if (record.missing != null) {
            record.alarmMessage = EpicsStrings.clip("runs without " + record.missing, LONGEST_MESSAGE);
            common.amsg.set(record, record.alarmMessage);
            set(record, Condition.SOFT, Severity.INVALID);
            return;
        }
        Condition condition = Condition.of(common.stat.getInt(record));
        boolean undefined = condition == Condition.UDF && record.isUndefined();
        record.alarmMessage = common.amsg.get(record);
        set(record, condition, undefined ? record.undefinedSeverity() : common.sevr.severity(record));
    }

    @SuppressWarnings("ReferenceEquality") // an equal alarm only takes the longer way
    static int settle(DbRecord record) {
        boolean staysClear = record.alarm == Alarm.NONE
                && record.raisedSeverity == Severity.NO_ALARM
                && record.raisedCondition == Condition.NO_ALARM;
        return staysClear ? 0 : adoptRaised(record);
    }

    @SuppressWarnings({"ReferenceEquality", "StringEquality"
    }) // the JIT then leaves out equals, which is costly to inline
    private static int adoptRaised(DbRecord record) {
        Severity severity = record.raisedSeverity;
        Condition condition = record.raisedCondition;
        String message = record.raisedMessage;
        // Storing a reference, even the same one, has the garbage collector examine the record again.
        if (severity != Severity.NO_ALARM || condition != Condition.NO_ALARM) {
            record.raisedSeverity = Severity.NO_ALARM;
            record.raisedCondition = Condition.NO_ALARM;
            record.raisedMessage = "";
        }
        boolean newSeverity = severity != record.alarm.severity();
        boolean newCondition = condition != record.alarm.condition();
        boolean newMessage = message != record.alarmMessage && !message.equals(record.alarmMessage);
        if (!newSeverity && !newCondition && !newMessage) {
            return 0;
        }
        CommonFields common = record.common;
        record.alarmMessage = message;
        common.amsg.set(record, message);
        set(record, condition, severity);
        record.post(common.sevr, newSeverity ? Events.VALUE : 0);
        int events = (newSeverity || newMessage ? Events.ALARM : 0) | (newCondition ? Events.VALUE : 0);
        record.post(common.stat, events);
        record.post(common.amsg, events);
        if (!common.ackt.isSet(record) || severity.code() >= common.acks.get(record)) {
            common.acks.set(record, severity.code());
            record.post(common.acks, Events.VALUE);
        }
        return Events.ALARM;
    }

    /** Shows that a record is disabled, unless it shows that already. */
    static void disable(DbRecord record) {
        if (record.alarm.condition() != Condition.DISABLE) {
            record.raisedSeverity = Severity.NO_ALARM;
            record.raisedCondition = Condition.NO_ALARM;
            record.raisedMessage = "";
            boolean hadMessage = !record.alarmMessage.isEmpty();
            record.alarmMessage = "";
            record.common.amsg.set(record, "");
            set(record, Condition.DISABLE, record.common.diss.severity(record));
            record.post(record.common.stat, Events.VALUE);
            record.post(record.common.sevr, Events.VALUE);
            record.post(record.common.amsg, hadMessage ? Events.VALUE : 0);
            record.post(record.type().value(), Events.VALUE | Events.ALARM);
        }
    }

    /** Sets the alarm without posting it. */
    public static void set(DbRecord record, Condition condition, Severity severity) {
        record.common.stat.set(record, condition.code());
        record.common.sevr.set(record, severity.code());
        record.alarm = record.alarmMessage.isEmpty()
                ? Alarm.of(severity, condition)
                : new Alarm(severity, condition, record.alarmMessage);
    }

    public static void acknowledge(DbRecord record, Severity upTo) {
        FieldWriter.checkEnabled(record, record.common.acks);
        if (upTo.code() >= record.common.acks.get(record)) {
            record.common.acks.set(record, 0);
            record.post(record.common.acks, Events.VALUE | Events.ALARM);
            record.post(null, Events.ALARM);
        }
    }

    public static void setTransientsNeedAcknowledging(DbRecord record, boolean needed) {
        CommonFields common = record.common;
        FieldWriter.checkEnabled(record, common.ackt);
        if (needed == common.ackt.isSet(record)) {
            return;
        }
        common.ackt.set(record, needed);
        record.post(common.ackt, Events.VALUE | Events.ALARM);
        if (!needed && common.acks.get(record) > common.sevr.get(record)) {
            common.acks.copy(record, common.sevr);
            record.post(common.acks, Events.VALUE | Events.ALARM);
        }
        record.post(null, Events.ALARM);
    }
}
