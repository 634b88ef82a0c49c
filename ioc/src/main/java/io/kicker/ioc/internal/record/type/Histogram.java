package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.Alarms;
import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.RecordTimer;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Severity;

/** {@code histogram}: how often a signal has been in each of NELM bins between LLIM and ULIM. */
final class Histogram extends RecordType {
    private static final int START = 2;
    private static final int STOP = 3;

    private final IntField nelm = fields.integer("NELM", USHORT, READ_ONLY).initially(1);
    private final IntField csta = fields.integer("CSTA", SHORT, READ_ONLY).initially(1);
    private final ChoiceField cmd = fields.menu("CMD", Choices.of("Read", "Clear", "Start", "Stop"), OPERATOR);
    private final RealField ulim = fields.real("ULIM", PROPERTY);
    private final RealField llim = fields.real("LLIM", PROPERTY);
    private final RealField wdth = fields.real("WDTH", READ_ONLY);
    private final RealField sgnl = fields.real("SGNL");
    private final IntField mdel = fields.integer("MDEL", SHORT);
    private final IntField mcnt = fields.integer("MCNT", SHORT, READ_ONLY);
    private final RealField sdel = fields.real("SDEL");
    private final Slot<int[]> counts = fields.slot();
    private final RecordTimer postTimer = new RecordTimer(fields.slot());
    private final ArrayField val = fields.add(new Bins());
    private final Input input = new Input(fields, common, fields.input("SVL"), sgnl)
            .simulated(fields.real("SVAL"))
            .readingBy(this::readSignal)
            .then(this::count, this::count);

    Histogram() {
        super("histogram");
        input.link.failsRecord(false);
        IntField hopr = fields.integer("HOPR", UINT, PROPERTY);
        IntField lopr = fields.integer("LOPR", UINT, PROPERTY);
        IntField prec = fields.integer("PREC", SHORT, PROPERTY);
        fields.present((record, field, into) ->
                into.ranges(field.range()).precision(field.name().equals("SDLY") ? 0 : prec.getInt(record)));
        val.present((record, into) -> into.ranges(new Range(lopr.asDouble(record), hopr.asDouble(record))));
        wdth.present((record, into) -> into.ranges(new Range(0, ulim.get(record) - llim.get(record))));
        sdel.present((record, into) -> into.units("s").precision(2));
        Step rebin = this::setBinWidth;
        ulim.afterPut(rebin.andThen(this::clear));
        llim.afterPut(rebin.andThen(this::clear));
        cmd.afterPut(this::runCommand);
        sgnl.afterPut(this::count);
        sdel.afterPut(this::startPostTimer);
        fields.onSizing(record -> nelm.set(record, Math.max(1, nelm.get(record))));
        fields.onSizing(rebin);
        fields.onStart(this::startPostTimer);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(this::post);
    }

    /** If the link fails, the last signal is counted again. */
    private boolean readSignal(DbRecord record) {
        input.link.read(record, sgnl);
        return true;
    }

    private int[] bins(DbRecord record) {
        int[] bins = counts.get(record);
        if (bins == null) {
            bins = new int[nelm.getInt(record)];
            counts.set(record, bins);
        }
        return bins;
    }

    private void setBinWidth(DbRecord record) {
        wdth.set(record, (ulim.get(record) - llim.get(record)) / nelm.asDouble(record));
    }

    private void clear(DbRecord record) {
        counts.set(record, null);
        val.invalidate(record);
        mcnt.set(record, mdel.get(record) + 1);
        record.setUndefined(false);
    }

    private void runCommand(DbRecord record) {
        long command = cmd.get(record);
        if (command < START) {
            clear(record);
        } else if (command <= STOP) {
            csta.set(record, command == START);
        }
        cmd.set(record, command <= STOP ? 0 : command);
    }

    /** A signal on the edge between two bins goes into the lower. */
    private void count(DbRecord record) {
        if (!csta.isSet(record)) {
            return;
        }
        double signal = sgnl.get(record);
        if (llim.get(record) >= ulim.get(record) && record.raised() != Severity.INVALID) {
            Alarms.set(record, Condition.SOFT, Severity.INVALID);
        } else if (signal >= llim.get(record) && signal < ulim.get(record)) {
            int[] bins = bins(record);
            double offset = signal - llim.get(record);
            int bin = Math.max(0, Math.min(bins.length - 1, (int) (offset / wdth.get(record)) - 1));
            while (bin < bins.length - 1 && offset > (bin + 1) * wdth.get(record)) {
                bin++;
            }
            bins[bin] = bins[bin] == -1 ? 1 : bins[bin] + 1;
            val.invalidate(record);
            mcnt.set(record, mcnt.get(record) + 1);
        }
    }

    private void post(DbRecord record) {
        int events = record.settleAlarm();
        if (mcnt.get(record) > mdel.get(record)) {
            mcnt.set(record, 0);
            events |= CHANGED;
        }
        record.post(val, events);
    }

    private void startPostTimer(DbRecord record) {
        postTimer.cancel(record);
        if (sdel.get(record) > 0) {
            postTimer.start(record, Math.max(1e-3, sdel.get(record)), this::postHeldCounts);
        }
    }

    /** Posts counts that MDEL has held back for SDEL seconds. */
    private void postHeldCounts(DbRecord record) {
        if (mcnt.get(record) > 0) {
            common.stamp(record);
            record.post(val, CHANGED);
            mcnt.set(record, 0);
        }
        startPostTimer(record);
    }

    /** The counts are kept in an array that can change, and copied only when somebody reads them. */
    private final class Bins extends ArrayField {
        Bins() {
            super(fields, "VAL", record -> UINT, nelm, nelm);
        }

        @Override
        protected Array build(DbRecord record) {
            return Array.wrap(UINT, bins(record).clone());
        }

        @Override
        public void set(DbRecord record, Array array) {
            for (int i = 0; i < array.length(); i++) {
                bins(record)[i] = (int) array.getLong(i);
            }
            invalidate(record);
        }
    }
}
