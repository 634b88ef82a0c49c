package io.kicker.ioc.internal.record.type;

import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ArrayMonitor;
import io.kicker.ioc.internal.record.part.ArrayValue;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Output;

/** {@code aao}: an array output. */
final class ArrayOut extends RecordType {
    private final ArrayValue array = new ArrayValue(fields, "NELM", UINT);
    private final ArrayMonitor monitor = new ArrayMonitor(fields, array);
    private final ClosedLoop loop = new ClosedLoop(fields, array.val);
    private final Output output =
            new Output(fields, common, array.val).simulated().ignoringFailure();

    ArrayOut() {
        super("aao");
        fields.onStart(record -> {
            if (loop.isChosen(record)) {
                loop.loadConstant(record);
            }
            output.readBack(record);
            array.reset(record);
        });
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(loop::fetch, common::stamp)
                .when(this::hasValue, output.write())
                .then(common::restamp)
                .then(monitor::post);
    }

    private boolean hasValue(DbRecord record) {
        record.setUndefined(false);
        if (loop.hasFailed(record)) {
            record.control().fail();
        }
        return !loop.hasFailed(record);
    }
}
