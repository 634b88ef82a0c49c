package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.LongTextMonitor;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.TextMonitor;

/** {@code stringin}, and {@code lsi} for up to 32,766 bytes: a text input. It does not alarm while undefined. */
final class StringIn extends RecordType {
    private final TextMonitor text;
    private final Input input;

    StringIn(String name, boolean isLong) {
        super(name);
        if (isLong) {
            text = new LongTextMonitor(fields);
            input = new Input(fields, common, text.val).simulated(null).then(record -> {}, record -> {});
        } else {
            text = new TextMonitor(fields);
            input = new Input(fields, common, text.val, SoftChannel.ASYNC)
                    .simulated(fields.text("SVAL", 40, PROCESSES))
                    .then(record -> record.setUndefined(false), record -> {});
        }
        fields.onStart(text::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(text::post);
    }
}
