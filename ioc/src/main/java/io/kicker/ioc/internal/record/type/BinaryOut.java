package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.BinaryStates;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.RecordTimer;
import io.kicker.ioc.internal.record.part.SoftChannel;

/** {@code bo}: an output with two states, which falls back to the first after HIGH seconds if that is set. */
public class BinaryOut extends RecordType {
    protected final BinaryStates states = new BinaryStates(fields);
    private final ChoiceField val = states.val;
    private final RealField high = fields.real("HIGH");
    private final RecordTimer pulse = new RecordTimer(fields.slot());
    private final ClosedLoop loop = new ClosedLoop(fields, val);
    protected final RawValue raw = RawValue.ofOutput(fields, UINT, PROCESSES);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.integer("IVOV", USHORT), val, this::convert);
    private final Output output = new Output(fields, common, val, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, record -> val.set(record, raw.rval.isSet(record)))
            .afterReadBack(this::convert)
            .simulated();

    BinaryOut() {
        this("bo");
    }

    protected BinaryOut(String name) {
        super(name);
        fields.present((record, field, into) -> into.control(field.range()).precision(0));
        Display.asDelay(high);
        fields.onStart(this::start);
    }

    private void start(DbRecord record) {
        if (loop.loadConstant(record)) {
            val.set(record, val.isSet(record));
        }
        output.readBack(record);
        convert(record);
        states.reset(record);
        raw.reset(record);
    }

    @Override
    protected Sequence sequence() {
        return loop.read().when(this::prepare, output.write()).then(this::finish);
    }

    /** Works out the output, and says whether it is to be written. */
    private boolean prepare(DbRecord record) {
        convert(record);
        common.stamp(record);
        record.alarmIfUndefined();
        states.check(record, states.severity(record));
        return invalid.permits(record);
    }

    private void convert(DbRecord record) {
        long mask = raw.mask(record);
        raw.rval.set(record, mask != 0 && val.isSet(record) ? mask : val.get(record));
    }

    private void finish(DbRecord record) {
        common.restamp(record);
        startPulse(record);
        raw.postChanges(record, states.post(record));
    }

    private void startPulse(DbRecord record) {
        if (val.get(record) == 1 && high.get(record) > 0) {
            pulse.start(record, high.get(record), this::endPulse);
        }
    }

    private void endPulse(DbRecord record) {
        if (record.isActive()) {
            startPulse(record);
        } else {
            val.set(record, 0);
            record.process();
        }
    }
}
