package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.QUIET_PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.NumberField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HIHI to LOLO with their severities, and the hysteresis that keeps a noisy value from flickering between them. */
public final class LimitAlarms {
    private final NumberField value;
    private final NumberField hyst;
    private final NumberField lalm;
    private final Limit hihi;
    private final Limit lolo;
    private final Limit high;
    private final Limit low;
    private final @Nullable AlarmFilter filter;

    /** Where record types differ. */
    public enum Option {
        /** Adds AFTC, by which an alarm must last before it shows. */
        FILTERED,
        /** A changed limit is no property event. */
        QUIET_LIMITS,
        /** A changed severity is no property event. */
        QUIET_SEVERITIES,
        /** Screens are told of a limit even if it has no severity. */
        ALWAYS_SHOWN
    }

    /** A limit whose zone lies one or two places above the normal zone, or below it. */
    private record Limit(Condition condition, int places, NumberField level, ChoiceField severity) {
        int side() {
            return Integer.signum(places);
        }

        double shown(DbRecord record, boolean always) {
            return always || severity.isSet(record) ? level.asDouble(record) : Double.NaN;
        }
    }

    public LimitAlarms(Fields fields, NumberField value, Option... options) {
        this.value = value;
        List<Option> chosen = List.of(options);
        FieldTrait[] ofLimit = {PROCESSES, ON_SCALE, chosen.contains(Option.QUIET_LIMITS) ? QUIET_PROPERTY : PROPERTY};
        FieldTrait[] ofSeverity = {PROCESSES, chosen.contains(Option.QUIET_SEVERITIES) ? QUIET_PROPERTY : PROPERTY};
        hihi = new Limit(Condition.HIHI, 2, fields.like(value, "HIHI", ofLimit), fields.severity("HHSV", ofSeverity));
        lolo = new Limit(Condition.LOLO, -2, fields.like(value, "LOLO", ofLimit), fields.severity("LLSV", ofSeverity));
        high = new Limit(Condition.HIGH, 1, fields.like(value, "HIGH", ofLimit), fields.severity("HSV", ofSeverity));
        low = new Limit(Condition.LOW, -1, fields.like(value, "LOW", ofLimit), fields.severity("LSV", ofSeverity));
        hyst = fields.like(value, "HYST");
        lalm = fields.like(value, "LALM", READ_ONLY, ON_SCALE);
        filter = chosen.contains(Option.FILTERED) ? new AlarmFilter(fields) : null;
        boolean always = chosen.contains(Option.ALWAYS_SHOWN);
        fields.present((record, field, into) -> into.limits(Range.UNSET, Range.UNSET));
        value.present((record, into) -> into.limits(
                new Range(low.shown(record, always), high.shown(record, always)),
                new Range(lolo.shown(record, always), hihi.shown(record, always))));
    }

    /** Takes the present value for the last that was checked. */
    public void reset(DbRecord record) {
        lalm.copy(record, value);
    }

    public void check(DbRecord record) {
        if (filter == null ? record.alarmIfUndefined() : filter.alarmIfUndefined(record)) {
            return;
        }
        Limit limit = firstReached(record);
        if (filter != null) {
            limit = inZone(filter.smooth(record, zoneOf(limit)));
        }
        if (limit == null || !limit.severity().isSet(record)) {
            reset(record);
        } else if (record.raise(limit.condition(), limit.severity().severity(record))) {
            lalm.copy(record, limit.level());
        }
    }

    private @Nullable Limit firstReached(DbRecord record) {
        if (isReached(record, hihi)) {
            return hihi;
        } else if (isReached(record, lolo)) {
            return lolo;
        } else if (isReached(record, high)) {
            return high;
        }
        return isReached(record, low) ? low : null;
    }

    /** A limit that raised the last alarm is moved inwards by the hysteresis. */
    private boolean isReached(DbRecord record, Limit limit) {
        if (!limit.severity().isSet(record)) {
            return false;
        }
        if (value instanceof RealField) {
            double level = limit.level().asDouble(record);
            double slack = lalm.asDouble(record) == level && hyst.asDouble(record) > 0 ? hyst.asDouble(record) : 0;
            return limit.side() * value.asDouble(record) >= limit.side() * level - slack;
        }
        long level = limit.level().asLong(record);
        long slack = lalm.asLong(record) == level ? Math.max(0, hyst.asLong(record)) : 0;
        return limit.side() > 0 ? value.asLong(record) >= level - slack : value.asLong(record) <= level + slack;
    }

    /** The zones are numbered from 1, below LOLO, to 5, above HIHI; AFVL shows their running mean. */
    private int zoneOf(@Nullable Limit limit) {
        return limit == null ? 3 : 3 + limit.places();
    }

    private @Nullable Limit inZone(int zone) {
        return switch (zone) {
            case 1 -> lolo;
            case 2 -> low;
            case 4 -> high;
            case 5 -> hihi;
            default -> null;
        };
    }
}
