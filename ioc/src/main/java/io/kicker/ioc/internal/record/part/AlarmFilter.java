package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.pvdata.Severity;

/** AFTC and AFVL: a low-pass filter on the zone that a value is in, so that a short excursion raises no alarm. */
public final class AlarmFilter {
    /** How far a first-order filter gets in one time constant, 1 - 1/e. */
    private static final double ONE_TIME_CONSTANT = 0.6321;

    private final RealField aftc;
    private final RealField afvl;

    public AlarmFilter(Fields fields) {
        aftc = fields.real("AFTC");
        afvl = fields.real("AFVL", READ_ONLY);
    }

    /** Raises the alarm of an undefined record, which starts the filter afresh, and says whether this is one. */
    public boolean alarmIfUndefined(DbRecord record) {
        if (record.isUndefined()) {
            afvl.set(record, 0);
        }
        return record.alarmIfUndefined();
    }

    /** The severity of a state to act on. Its zone is one more than its code, since AFVL 0 means no history. */
    public Severity smooth(DbRecord record, Severity severity) {
        return Severity.of(smooth(record, severity.code() + 1) - 1);
    }

    /** The zone to act on. AFVL is negative while its size is rounded up, which gives the rounding its hysteresis. */
    int smooth(DbRecord record, int zone) {
        double timeConstant = aftc.get(record);
        double state = afvl.get(record);
        if (!(timeConstant > 0) || state == 0) {
            afvl.set(record, timeConstant > 0 ? zone : 0);
            return zone;
        }
        // After the clock was set back, a negative interval would leave the state infinite for good.
        double kept = timeConstant / (Math.max(0, record.interval()) + timeConstant);
        state = Math.signum(state) * (kept * Math.abs(state) + (1 - kept) * zone);
        if (state - Math.floor(state) > ONE_TIME_CONSTANT) {
            state = -state;
        }
        afvl.set(record, state);
        return (int) Math.abs(Math.floor(state));
    }
}
