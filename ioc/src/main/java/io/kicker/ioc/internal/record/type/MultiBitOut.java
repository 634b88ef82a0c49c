package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.BitField;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.MultiStates;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;

/** {@code mbbo}: an output with up to sixteen states. */
final class MultiBitOut extends RecordType {
    private final MultiStates states = new MultiStates(fields, true);
    private final ClosedLoop loop = new ClosedLoop(fields, states.val);
    private final RawValue raw = RawValue.ofOutput(fields, UINT, PROCESSES);
    private final BitField bits = new BitField(fields, raw, USHORT);
    private final InvalidOutput invalid =
            new InvalidOutput(fields, fields.integer("IVOV", USHORT), states.val, this::convert);
    private final Output output = new Output(fields, common, states.val, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, record -> states.decode(record, bits.get(record)))
            .simulated()
            .ignoringFailure();

    MultiBitOut() {
        super("mbbo");
        fields.onStart(this::start);
    }

    private void start(DbRecord record) {
        loop.loadConstant(record);
        bits.start(record, output);
        output.readBack(record);
        convert(record);
        states.reset(record);
        raw.reset(record);
    }

    @Override
    protected Sequence sequence() {
        return loop.read().when(this::prepare, output.write()).then(this::post);
    }

    /** Works out the output, and says whether it is to be written. */
    private boolean prepare(DbRecord record) {
        if (!loop.hasFailed(record) && !record.alarmIfUndefined()) {
            convert(record);
        }
        common.stamp(record);
        states.check(record, states.severity(record));
        return invalid.permits(record);
    }

    private void post(DbRecord record) {
        common.restamp(record);
        raw.postChanges(record, states.post(record));
    }

    private void convert(DbRecord record) {
        long pattern = states.encode(record);
        if (pattern < 0) {
            record.raise(Condition.SOFT, Severity.INVALID);
        } else {
            bits.set(record, pattern);
        }
    }
}
