package io.kicker.ioc.internal.record.type;

import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.LongText;
import io.kicker.ioc.internal.record.part.LongTextMonitor;

/** {@code lsi}: a text input of up to 32,766 bytes. */
final class LongStringIn extends RecordType {
    private final LongText text = new LongText(fields);
    private final LongTextMonitor monitor = new LongTextMonitor(fields, text);
    private final Input input =
            new Input(fields, common, text.val).simulated(null).then(record -> {}, record -> {});

    LongStringIn() {
        super("lsi");
        fields.onStart(monitor::reset);
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(monitor::post);
    }
}
