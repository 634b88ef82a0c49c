package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.TextMonitor;

/** {@code stringin}: a text input. It does not alarm while undefined. */
final class StringIn extends RecordType {
    private final TextField val = fields.text("VAL", 40, PROCESSES);
    private final TextMonitor monitor = new TextMonitor(fields, val);
    private final Input input = new Input(fields, common, val, SoftChannel.ASYNC)
            .simulated(fields.text("SVAL", 40, PROCESSES))
            .then(record -> record.setUndefined(false), record -> {});

    StringIn() {
        super("stringin");
        fields.onStart(monitor::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(monitor::post);
    }
}
