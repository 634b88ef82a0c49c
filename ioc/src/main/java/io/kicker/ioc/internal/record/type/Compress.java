package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.Menus;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.Arrays;
import java.util.List;

/** {@code compress}: keeps the last NSAM results, each an input or the lowest, highest, mean or median of N. */
final class Compress extends RecordType {
    private static final int LOWEST = 0;
    private static final int HIGHEST = 1;
    private static final int MEAN = 2;
    private static final int MEAN_OF_ARRAYS = 3;
    private static final int EVERY_VALUE = 4;

    private final LinkField inp = fields.input("INP");
    private final IntField res = fields.integer("RES", SHORT, OPERATOR);
    private final ChoiceField alg = fields.menu(
            "ALG",
            Choices.of(
                    "N to 1 Low Value",
                    "N to 1 High Value",
                    "N to 1 Average",
                    "Average",
                    "Circular Buffer",
                    "N to 1 Median"));
    private final ChoiceField pbuf = fields.menu("PBUF", Menus.NO_YES);
    private final IntField n = fields.integer("N", UINT).initially(1);
    private final RealField ihil = fields.real("IHIL", ON_SCALE);
    private final RealField ilil = fields.real("ILIL", ON_SCALE);
    private final IntField inpn = fields.integer("INPN", INT, READ_ONLY);
    private final RealField cvb = fields.real("CVB", READ_ONLY);
    private final IntField inx = fields.integer("INX", UINT, READ_ONLY);
    private final Slot<double[]> sums = fields.slot();
    private final Ring ring = new Ring(fields);

    Compress() {
        super("compress");
        new Display(fields, DOUBLE, (record, field) -> field instanceof RealField || field == ring.val);
        for (RecordField field : List.of(res, alg, pbuf, n, ring.balg)) {
            field.afterPut(this::reset);
            field.afterPut(ring::post);
        }
        fields.onSizing(this::reset);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(this::readInput, common::stamp, record -> record.setUndefined(false), ring::post);
    }

    private void reset(DbRecord record) {
        ring.clear(record);
        inx.set(record, 0);
        cvb.set(record, 0);
        res.set(record, 0);
    }

    /** Processing goes no further unless there is a result, or a failure. */
    private void readInput(DbRecord record) {
        int capacity = inp.link(record).isConnected() ? inp.link(record).capacity() : 0;
        if (capacity == 0) {
            record.raise(Condition.LINK, Severity.INVALID);
            return;
        } else if (!inp.ready(record)) {
            return;
        }
        if (inpn.isSet(record) && inpn.get(record) != capacity) {
            reset(record);
        }
        inpn.set(record, capacity);
        Sample input = inp.fetch(record, DOUBLE, capacity);
        if (input == null || input.getArray().length() == 0) {
            record.raise(Condition.LINK, Severity.INVALID);
        } else if (!addValues(record, input.getArray().toDoubles())) {
            record.control().stop();
        }
    }

    private boolean addValues(DbRecord record, double[] values) {
        if (alg.get(record) == EVERY_VALUE) {
            ring.add(record, values);
            return true;
        } else if (alg.get(record) == MEAN_OF_ARRAYS) {
            return average(record, values);
        }
        return values.length > 1 ? reduceArray(record, values) : reduceScalar(record, values[0]);
    }

    private int groupSize(DbRecord record) {
        n.set(record, Math.max(1, n.get(record)));
        return (int) Math.min(n.get(record), Integer.MAX_VALUE);
    }

    private boolean average(DbRecord record, double[] values) {
        int length = Math.min(values.length, ring.capacity(record));
        double[] earlier = inx.isSet(record) ? sums.get(record) : null;
        double[] total =
                earlier == null ? new double[length] : Arrays.copyOf(earlier, Math.max(length, earlier.length));
        for (int i = 0; i < length; i++) {
            total[i] += values[i];
        }
        sums.set(record, total);
        inx.set(record, inx.get(record) + 1);
        int size = groupSize(record);
        if (inx.get(record) < size) {
            return false;
        }
        ring.add(record, Arrays.stream(total, 0, length).map(sum -> sum / size).toArray());
        inx.set(record, 0);
        return true;
    }

    /** Leading values outside ILIL to IHIL are skipped. A last group that is short counts only with PBUF. */
    private boolean reduceArray(DbRecord record, double[] values) {
        int from = 0;
        while (ilil.get(record) < ihil.get(record)
                && from < values.length
                && (values[from] < ilil.get(record) || values[from] > ihil.get(record))) {
            from++;
        }
        long size = groupSize(record);
        int results = 0;
        while (from < values.length && results < ring.capacity(record)) {
            int to = (int) Math.min(values.length, from + size);
            if (to - from < size && !pbuf.isSet(record)) {
                break;
            }
            ring.add(record, reduce(alg.getInt(record), values, from, to));
            results++;
            from = to;
        }
        return results > 0;
    }

    private static double reduce(int algorithm, double[] values, int from, int to) {
        if (algorithm > MEAN) {
            Arrays.sort(values, from, to);
            return values[from + (to - from) / 2];
        }
        double result = values[from];
        for (int i = from + 1; i < to; i++) {
            result = algorithm == MEAN ? result + values[i] : better(algorithm, result, values[i]);
        }
        return algorithm == MEAN ? result / (to - from) : result;
    }

    private static double better(int algorithm, double held, double offered) {
        return (algorithm == LOWEST ? offered < held : offered > held) ? offered : held;
    }

    /** Scalars are not kept, so their median is given as their mean. */
    private boolean reduceScalar(DbRecord record, double value) {
        double seen = inx.asDouble(record);
        int algorithm = alg.getInt(record);
        if (algorithm <= HIGHEST) {
            cvb.set(record, seen == 0 ? value : better(algorithm, cvb.get(record), value));
        } else {
            cvb.set(record, (seen * cvb.get(record) + value) / (seen + 1));
        }
        boolean full = inx.get(record) + 1 >= n.get(record);
        inx.set(record, full ? 0 : inx.get(record) + 1);
        if (full || pbuf.isSet(record)) {
            ring.add(record, cvb.get(record));
        }
        return full || pbuf.isSet(record);
    }
}
