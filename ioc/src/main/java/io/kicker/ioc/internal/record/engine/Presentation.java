package io.kicker.ioc.internal.record.engine;

import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Metadata.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The metadata of one field, while the parts of a record fill it in. */
public final class Presentation {
    private static final int MOST_DIGITS = 15;

    private String units = "";
    private boolean limited;
    private int precision = Metadata.NO_PRECISION;
    private @Nullable Range display;
    private Range control = Range.ZERO;
    private @Nullable Range warning;
    private @Nullable Range alarm;
    private boolean borrowed;

    Presentation() {}

    public Presentation units(String value) {
        units = value;
        return this;
    }

    public Presentation precision(int digits) {
        precision = digits;
        return this;
    }

    /** Has a precision outside 0 to 15 count as 15. */
    public Presentation limitPrecision(boolean limit) {
        limited = limit;
        return this;
    }

    public int precision() {
        return limited && (precision < 0 || precision > MOST_DIGITS) ? MOST_DIGITS : precision;
    }

    public Presentation display(Range range) {
        display = range;
        return this;
    }

    public Presentation control(Range range) {
        control = range;
        return this;
    }

    /** Sets both the display and the control range. */
    public Presentation ranges(Range range) {
        return display(range).control(range);
    }

    public Presentation limits(Range warningLimits, Range alarmLimits) {
        warning = warningLimits;
        alarm = alarmLimits;
        return this;
    }

    /** Takes all but the control range from the target of a link, as far as that is known. */
    public Presentation borrow(RecordLink link) {
        Metadata theirs = link.metadata();
        borrowed = true;
        limited = false;
        if (theirs == null) {
            return units("").display(Range.ZERO).limits(Range.UNSET, Range.UNSET);
        }
        return units(theirs.units())
                .precision(theirs.precision() == Metadata.NO_PRECISION ? 0 : theirs.precision())
                .display(theirs.display())
                .limits(theirs.warning(), theirs.alarm());
    }

    /** Whether this can change while the record's own fields do not. */
    public boolean isBorrowed() {
        return borrowed;
    }

    /**
     * The finished metadata.
     *
     * @param structured as QSRV 2 gives it, which leaves at zero whatever the record's type has no notion of
     */
    public Metadata toMetadata(
            String description, boolean floating, int form, List<String> choices, boolean structured) {
        Range absent = structured ? Range.ZERO : Range.UNSET;

        return Metadata.builder()
                .description(description)
                .units(units)
                .precision(floating ? precision() : Metadata.NO_PRECISION)
                .form(form)
                .display(display == null ? Range.ZERO : display)
                .control(control)
                .warning(warning == null ? absent : warning)
                .alarm(alarm == null ? absent : alarm)
                .choices(choices)
                .build();
    }
}
