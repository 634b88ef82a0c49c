package io.kicker.services.gather.internal;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.PlainValue;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;

/** What one member held at one time. */
record MemberReading(Object value, Alarm alarm, long epochNanos, int userTag, Units units) {
    private static final long NEVER_PROCESSED = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH);

    /** The sample's alarm and time may be changed. */
    static MemberReading of(Sample sample, Units units) {
        Object value = sample.value();
        if (value instanceof Structure whole) {
            sample.setAlarmAndTime(whole);
            value = PlainValue.of(whole);
        }
        return new MemberReading(value, sample.alarm(), sample.epochNanos(), sample.userTag(), units);
    }

    boolean hasTime() {
        return epochNanos != 0 && epochNanos != NEVER_PROCESSED;
    }

    /** The value, taken out of an array of one element. */
    Object scalar() {
        return value instanceof Array array && array.length() == 1 ? array.get(0) : value;
    }

    /** @throws IllegalArgumentException if it is none */
    double number() {
        return (Double) ScalarType.DOUBLE.convert(scalar());
    }
}
