package io.kicker.ioc.internal.record.type;

import static io.kicker.pvdata.ScalarType.UINT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.AlarmFilter;
import io.kicker.ioc.internal.record.part.BitField;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.MultiStates;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;

/** {@code mbbi}: an input with up to sixteen states. */
final class MultiBitIn extends RecordType {
    private final MultiStates states = new MultiStates(fields, false);
    private final AlarmFilter filter = new AlarmFilter(fields);
    private final RawValue raw = RawValue.ofInput(fields, UINT);
    private final BitField bits = new BitField(fields, raw, USHORT);
    private final Input input = new Input(fields, common, states.val, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, this::convert)
            .simulated(fields.integer("SVAL", UINT));

    MultiBitIn() {
        super("mbbi");
        fields.onStart(record -> bits.start(record, input));
        fields.onStart(states::reset);
        fields.onStart(raw::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(this::finish);
    }

    private void convert(DbRecord record) {
        states.decode(record, bits.get(record));
        record.setUndefined(false);
    }

    private void finish(DbRecord record) {
        if (!filter.alarmIfUndefined(record)) {
            states.check(record, filter.smooth(record, states.severity(record)));
        }
        raw.postChanges(record, states.post(record));
    }
}
