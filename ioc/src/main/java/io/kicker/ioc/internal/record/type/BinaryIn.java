package io.kicker.ioc.internal.record.type;

import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.AlarmFilter;
import io.kicker.ioc.internal.record.part.BinaryStates;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;

/** {@code bi}: an input with two states. */
final class BinaryIn extends RecordType {
    private final BinaryStates states = new BinaryStates(fields);
    private final AlarmFilter filter = new AlarmFilter(fields);
    private final RawValue raw = RawValue.ofInput(fields, UINT);
    private final Input input = new Input(fields, common, states.val, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, this::convert)
            .simulated(fields.integer("SVAL", UINT));

    BinaryIn() {
        super("bi");
        fields.onStart(states::reset);
        fields.onStart(raw::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(this::finish);
    }

    private void convert(DbRecord record) {
        states.val.set(record, raw.rval.isSet(record));
        record.setUndefined(false);
    }

    private void finish(DbRecord record) {
        if (!filter.alarmIfUndefined(record) && states.val.get(record) <= 1) {
            states.check(record, filter.smooth(record, states.severity(record)));
        }
        raw.postChanges(record, states.post(record));
    }
}
