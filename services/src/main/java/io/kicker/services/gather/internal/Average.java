package io.kicker.services.gather.internal;

import io.kicker.pvdata.Alarm;

/** The mean and the standard deviation of one member's readings, by Welford's method. */
final class Average {
    private MemberReading last;
    private Alarm worst = Alarm.NONE;
    private int count;
    private double mean;
    private double squares;

    Average(MemberReading first) {
        last = first;
        add(first);
    }

    void add(MemberReading reading) {
        last = reading;
        count++;
        Alarm alarm = reading.alarm();
        try {
            double number = reading.number();
            double step = number - mean;
            mean += step / count;
            squares += step * (number - mean);
        } catch (IllegalArgumentException e) {
            mean = Double.NaN;
            squares = Double.NaN;
            alarm = Snapshot.NOT_A_NUMBER;
        }
        worst = alarm.severity().exceeds(worst.severity()) ? alarm : worst;
    }

    int count() {
        return count;
    }

    /** A mean has the worst alarm of its readings, and the time of the last. */
    void addTo(Snapshot snapshot, int member) {
        if (count == 1) {
            snapshot.set(member, last);
        } else {
            snapshot.set(member, new MemberReading(mean, worst, last.epochNanos(), last.userTag(), last.units()));
            snapshot.setSpread(member, Math.sqrt(squares / (count - 1)));
        }
    }
}
