package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ArrayMonitor;
import io.kicker.ioc.internal.record.part.ArrayValue;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.pvdata.Metadata.Range;

/** {@code aai} and {@code waveform}: an array input. */
final class ArrayIn extends RecordType {
    private final ArrayValue array = new ArrayValue(fields, "NELM", UINT);
    private final ArrayMonitor monitor = new ArrayMonitor(fields, array);
    private final Input input = new Input(fields, common, array.val).simulated(null);

    ArrayIn(String name, boolean waveform) {
        super(name);
        if (waveform) {
            fields.integer("RARM", SHORT, PROCESSES);
            fields.integer("BUSY", SHORT, READ_ONLY).present((record, into) -> into.ranges(new Range(0, 1)));
        } else {
            fields.onSizing(array::fillIfSingle);
        }
        fields.onStart(array::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(record -> record.setUndefined(false)).then(monitor::post);
    }
}
