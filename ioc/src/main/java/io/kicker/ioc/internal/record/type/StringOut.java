package io.kicker.ioc.internal.record.type;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LongTextMonitor;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.TextMonitor;

/** {@code stringout}, and {@code lso} for up to 32,766 bytes: a text output. */
final class StringOut extends RecordType {
    private final boolean isLong;
    private final TextMonitor text;
    private final ClosedLoop loop;
    private final InvalidOutput invalid;
    private final Output output;

    StringOut(String name, boolean isLong) {
        super(name);
        this.isLong = isLong;
        text = isLong ? new LongTextMonitor(fields) : new TextMonitor(fields);
        loop = new ClosedLoop(fields, text.val);
        invalid = new InvalidOutput(fields, fields.text("IVOV", 40), text.val);
        output = new Output(fields, common, text.val, SoftChannel.ASYNC).simulated();
        fields.onStart(loop::loadConstant);
        fields.onStart(output::readBack);
        fields.onStart(text::reset);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(loop::fetch, this::check, common::stamp)
                .when(invalid::permits, output.write())
                .then(common::restamp, text::post);
    }

    private void check(DbRecord record) {
        if (isLong && loop.isChosen(record) && !loop.hasFailed(record)) {
            record.setUndefined(false);
        }
        record.alarmIfUndefined();
    }
}
