package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.part.Changes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A scaler's channels. The first counts the clock, FREQ, and each other the pulses a second that its HZn says. */
final class Counters {
    private static final int CHANNELS = 64;
    private static final double MOST_COUNTS = 0xffff_ffffL;

    /** Less time than the clock can tell. */
    private static final double INSTANT = 1e-9;

    private final List<Counter> counters = new ArrayList<>();
    private final Counter first;
    private final RealField tp;
    private final RealField t;
    private final Slot<Run> runs;
    private final Changes changes;

    private record Counter(RealField rate, IntField counts, IntField preset, ChoiceField gate, ChoiceField direction) {}

    /** A count that is under way. */
    private static final class Run {
        final double[] pulses = new double[CHANNELS];

        /** The time that it takes, or NaN if the presets decide. */
        final double length;

        double seconds;
        long updated;

        Run(double length, long start) {
            this.length = length;
            updated = start;
        }
    }

    Counters(Fields fields) {
        List<RecordField> posted = new ArrayList<>();
        for (int n = 1; n <= CHANNELS; n++) {
            var counter = new Counter(
                    n == 1 ? fields.real("FREQ") : fields.real("HZ" + n).initially(1000.0 * n),
                    fields.integer("S" + n, UINT, READ_ONLY),
                    fields.integer("PR" + n, UINT),
                    fields.menu("G" + n, Choices.of("N", "Y")),
                    fields.menu("D" + n, Choices.of("Up", "Dn")));
            fields.text("NM" + n, 16);
            counters.add(counter);
            posted.addAll(List.of(counter.counts, counter.preset, counter.gate, counter.direction));
        }
        first = counters.get(0);
        first.gate.initially(1);
        first.direction.initially(1);
        fields.integer("NCH", SHORT, READ_ONLY).initially(CHANNELS);
        tp = fields.real("TP");
        t = fields.real("T", READ_ONLY);
        posted.addAll(List.of(tp, t));
        runs = fields.slot();
        changes = new Changes(fields, posted);
        counters.forEach(this::couple);
        tp.afterPut(record -> {
            first.preset.set(record, presetFor(record, tp.get(record)));
            arm(record, first);
        });
        fields.onStart(this::initialise);
    }

    private void couple(Counter counter) {
        counter.rate.beforePut(this::update);
        counter.preset.afterPut(record -> arm(record, counter));
        counter.gate.afterPut(record -> {
            if (counter.gate.isSet(record) && !counter.preset.isSet(record)) {
                counter.preset.set(record, 1000);
                arm(record, counter);
            }
        });
    }

    private void initialise(DbRecord record) {
        if (!(first.rate.get(record) > 0)) {
            first.rate.set(record, 1e7);
        }
        if (tp.get(record) > 0 || !first.preset.isSet(record)) {
            first.preset.set(record, presetFor(record, tp.get(record) > 0 ? tp.get(record) : 1));
        }
        tp.set(record, first.preset.asDouble(record) / first.rate.get(record));
    }

    private long presetFor(DbRecord record, double seconds) {
        return Math.round(Math.max(0, Math.min(seconds * first.rate.get(record), MOST_COUNTS)));
    }

    /** A channel that is given a preset stops the count when it gets there. */
    private void arm(DbRecord record, Counter counter) {
        if (counter.preset.isSet(record)) {
            counter.gate.set(record, true);
            counter.direction.set(record, true);
        }
        tp.set(record, first.preset.asDouble(record) / first.rate.get(record));
        changes.post(record);
    }

    /** Counts from zero: for some seconds or, if those are NaN, to the first preset. */
    void start(DbRecord record, double seconds) {
        runs.set(record, new Run(seconds, record.engine().clock().nanoTime()));
    }

    double secondsLeft(DbRecord record) {
        double left = exactlyLeft(record, Objects.requireNonNull(runs.get(record)));
        return left > INSTANT ? left : 0;
    }

    private double exactlyLeft(DbRecord record, Run run) {
        if (!Double.isNaN(run.length)) {
            return run.length - run.seconds;
        }
        double left = Double.POSITIVE_INFINITY;
        for (int i = 0; i < CHANNELS; i++) {
            Counter counter = counters.get(i);
            if (counter.gate.isSet(record) && rate(record, counter) > 0) {
                left = Math.min(left, (counter.preset.asDouble(record) - run.pulses[i]) / rate(record, counter));
            }
        }
        return Math.max(0, left);
    }

    /** Catches up with the clock, but not beyond the end of the count. */
    void update(DbRecord record) {
        Run run = runs.get(record);
        if (run == null) {
            return;
        }
        long now = record.engine().clock().nanoTime();
        double seconds = Math.min((double) (now - run.updated) / 1e9, exactlyLeft(record, run));
        run.updated = now;
        run.seconds += seconds;
        for (int i = 0; i < CHANNELS; i++) {
            Counter counter = counters.get(i);
            run.pulses[i] = Math.min(run.pulses[i] + seconds * rate(record, counter), MOST_COUNTS);
            counter.counts.set(record, Math.round(run.pulses[i]));
        }
        t.set(record, first.counts.asDouble(record) / first.rate.get(record));
    }

    /** Ends any count, and gives the time that the last took. */
    double stop(DbRecord record) {
        update(record);
        runs.set(record, null);
        return t.get(record);
    }

    private static double rate(DbRecord record, Counter counter) {
        return counter.rate.get(record) > 0 ? Math.min(counter.rate.get(record), MOST_COUNTS) : 0;
    }

    void post(DbRecord record, int events) {
        changes.post(record, events);
    }
}
