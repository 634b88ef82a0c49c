package io.kicker.ioc.internal.record.type;

import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.DbRecord;
import io.kicker.ioc.internal.record.RecordType;
import io.kicker.ioc.internal.record.Sequence;
import io.kicker.ioc.internal.record.part.ArrayMonitor;
import io.kicker.ioc.internal.record.part.ArrayValue;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Output;

/** {@code aao}: an array output. */
final class ArrayOut extends RecordType {
    private final ArrayValue array = new ArrayValue(fields, "NELM", UINT);
    private final ArrayMonitor monitor = new ArrayMonitor(fields, array.val);
    private final ClosedLoop loop = new ClosedLoop(fields, array.val);
    private final Output output =
            new Output(fields, common, array.val).simulated().forgiving();

    ArrayOut() {
        super("aao");
        fields.onStart(record -> {
            if (loop.isChosen(record)) {
                loop.loadConstant(record);
            }
            output.readBack(record);
        });
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(loop::fetch, this::stopWithoutValue, common::stamp)
                .then(output.write())
                .then(common::restamp)
                .then(monitor::post);
    }

    private void stopWithoutValue(DbRecord record) {
        record.setUndefined(false);
        if (loop.hasFailed(record)) {
            record.fail();
            record.stop();
        }
    }
}
