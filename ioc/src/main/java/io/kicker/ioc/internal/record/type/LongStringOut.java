package io.kicker.ioc.internal.record.type;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LongText;
import io.kicker.ioc.internal.record.part.LongTextMonitor;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.SoftChannel;

/** {@code lso}: a text output of up to 32,766 bytes. */
final class LongStringOut extends RecordType {
    private final LongText text = new LongText(fields);
    private final LongTextMonitor monitor = new LongTextMonitor(fields, text);
    private final ClosedLoop loop = new ClosedLoop(fields, text.val);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.text("IVOV", 40), text.val);
    private final Output output = new Output(fields, common, text.val, SoftChannel.ASYNC).simulated();

    LongStringOut() {
        super("lso");
        fields.onStart(loop::loadConstant);
        fields.onStart(output::readBack);
        fields.onStart(monitor::reset);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(loop::fetch, this::check, common::stamp)
                .when(invalid::permits, output.write())
                .then(common::restamp)
                .then(monitor::post);
    }

    private void check(DbRecord record) {
        if (loop.isChosen(record) && !loop.hasFailed(record)) {
            record.setUndefined(false);
        }
        record.alarmIfUndefined();
    }
}
