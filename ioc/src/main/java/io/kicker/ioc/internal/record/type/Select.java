package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.CalcArguments;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.Arrays;

/** {@code sel}: one of twelve inputs, by its number or as the highest, lowest or median. NaN takes no part. */
final class Select extends RecordType {
    private static final int INPUTS = 12;
    private static final int SPECIFIED = 0;
    private static final int HIGHEST = 1;
    private static final int LOWEST = 2;
    private static final int MEDIAN = 3;

    private final RealField val = fields.real("VAL", READ_ONLY, ON_SCALE);
    private final ChoiceField selm =
            fields.menu("SELM", Choices.of("Specified", "High Signal", "Low Signal", "Median Signal"));
    private final IntField seln = fields.integer("SELN", USHORT);
    private final Tracked chosen = Tracked.by(fields, seln, "NLST");
    private final LinkField nvl = fields.input("NVL");
    private final IntField hasNumber = fields.hidden(BOOLEAN);
    private final CalcArguments arguments = new CalcArguments(fields, INPUTS, ON_SCALE);
    private final LimitAlarms limits = new LimitAlarms(fields, val);
    private final Deadbands deadbands = new Deadbands(fields, val);

    Select() {
        super("sel");
        new Display(fields, val);
        fields.onSizing(record -> arguments.values.forEach(argument -> argument.set(record, Double.NaN)));
        fields.onStart(record -> nvl.loadConstant(record, seln));
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(this::fetchNumber)
                .then(arguments.inputs.fetch(this::needed, false))
                .then(this::choose, common::stamp, limits::check, this::post);
    }

    private void fetchNumber(DbRecord record) {
        hasNumber.set(record, selm.get(record) != SPECIFIED || (nvl.ready(record) && nvl.read(record, seln)));
    }

    private int needed(DbRecord record) {
        if (selm.get(record) != SPECIFIED) {
            return -1;
        }
        return hasNumber.isSet(record) && seln.get(record) < INPUTS ? 1 << seln.getInt(record) : 0;
    }

    private void choose(DbRecord record) {
        int mode = selm.getInt(record);
        // Of several inputs, Base checks only whether the last one failed.
        int fatal = mode == SPECIFIED ? -1 : 1 << (INPUTS - 1);
        if (!hasNumber.isSet(record) || (arguments.inputs.failures(record) & fatal) != 0) {
            return;
        }
        if (mode > MEDIAN || (mode == SPECIFIED && seln.get(record) >= INPUTS)) {
            record.raise(mode == SPECIFIED ? Condition.SOFT : Condition.CALC, Severity.INVALID);
            return;
        }
        double value = switch (mode) {
            case HIGHEST -> extreme(record, 1);
            case LOWEST -> extreme(record, -1);
            case MEDIAN -> median(record);
            default -> arguments.values.get(seln.getInt(record)).get(record);
        };
        val.set(record, value);
        record.setUndefined(Double.isNaN(value));
    }

    private double extreme(DbRecord record, int sign) {
        double best = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < INPUTS; i++) {
            double candidate = sign * arguments.values.get(i).get(record);
            if (candidate > best) {
                best = candidate;
                seln.set(record, i);
            }
        }
        return sign * best;
    }

    /** SELN shows how many inputs took part. */
    private double median(DbRecord record) {
        int first = arguments.values.get(0).slot();
        double[] sorted = Arrays.copyOfRange(record.reals(), first, first + INPUTS);
        Arrays.sort(sorted);
        int count = INPUTS;
        while (count > 0 && Double.isNaN(sorted[count - 1])) {
            count--;
        }
        seln.set(record, count);
        return sorted[count / 2];
    }

    private void post(DbRecord record) {
        int events = deadbands.post(record);
        chosen.postChange(record, events);
        arguments.post(record, events, false);
    }
}
