package io.kicker.ioc.internal.record.type;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.ioc.internal.record.part.AlarmFilter;
import io.kicker.ioc.internal.record.part.BinaryStates;
import io.kicker.ioc.internal.record.part.BitField;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.MultiStates;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.States;
import io.kicker.pvdata.ScalarType;

/** {@code bi} and {@code mbbi}: an input with two states, or up to sixteen. */
final class StateIn extends RecordType {
    private final AlarmFilter filter = new AlarmFilter(fields);
    private final RawValue raw = RawValue.ofInput(fields, ScalarType.UINT);
    private final boolean binary;
    private final States states;
    private final Input input;

    StateIn(String name, boolean binary) {
        super(name);
        this.binary = binary;
        states = binary ? new BinaryStates(fields) : new MultiStates(fields, false);
        input = new Input(fields, common, states.val, SoftChannel.RAW, SoftChannel.ASYNC);
        Step convert = record -> states.val.set(record, raw.rval.isSet(record));
        if (states instanceof MultiStates patterns) {
            var bits = new BitField(fields, raw, ScalarType.USHORT);
            convert = record -> patterns.decode(record, bits.get(record));
            fields.onStart(record -> bits.start(record, input));
        }
        input.raw(raw, convert.andThen(record -> record.setUndefined(false)))
                .simulated(fields.integer("SVAL", ScalarType.UINT));
        fields.onStart(states::reset);
        fields.onStart(raw::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(this::finish);
    }

    private void finish(DbRecord record) {
        if (!filter.alarmIfUndefined(record) && (!binary || states.val.get(record) <= 1)) {
            states.check(record, filter.smooth(record, states.severity(record)));
        }
        raw.postChanges(record, states.post(record));
    }
}
