package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.TextMonitor;

/** {@code stringout}: a text output. */
final class StringOut extends RecordType {
    private final TextField val = fields.text("VAL", 40, PROCESSES);
    private final TextMonitor monitor = new TextMonitor(fields, val);
    private final ClosedLoop loop = new ClosedLoop(fields, val);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.text("IVOV", 40), val);
    private final Output output = new Output(fields, common, val, SoftChannel.ASYNC).simulated();

    StringOut() {
        super("stringout");
        fields.onStart(loop::loadConstant);
        fields.onStart(output::readBack);
        fields.onStart(monitor::reset);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(loop::fetch, DbRecord::alarmIfUndefined, common::stamp)
                .when(invalid::permits, output.write())
                .then(common::restamp)
                .then(monitor::post);
    }
}
