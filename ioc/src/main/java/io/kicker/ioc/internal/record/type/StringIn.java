package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.Trait.PROCESSES;

import io.kicker.ioc.internal.record.RecordType;
import io.kicker.ioc.internal.record.Sequence;
import io.kicker.ioc.internal.record.TextField;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.Soft;
import io.kicker.ioc.internal.record.part.TextMonitor;

/** {@code stringin}: a text input. It does not alarm while undefined. */
final class StringIn extends RecordType {
    private final TextField val = fields.text("VAL", 40, PROCESSES);
    private final TextMonitor monitor = new TextMonitor(fields, val);
    private final Input input = new Input(fields, common, val, Soft.ASYNC)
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
