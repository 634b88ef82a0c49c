package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ArrayValue;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Metadata.Range;

/** {@code subArray}: NELM elements of another array, from INDX on. It never looks beyond the first MALM. */
final class SubArray extends RecordType {
    private final ArrayValue array = new ArrayValue(fields, "MALM", INT);
    private final IntField malm = array.capacity;
    private final IntField nelm = fields.integer("NELM", UINT, PROCESSES).initially(1);
    private final IntField indx = fields.integer("INDX", UINT, PROCESSES);
    private final IntField hasRead = fields.hidden(BOOLEAN);
    private final Input input = new Input(fields, common, array.val).then(this::cut, this::cutConstant);

    SubArray() {
        super("subArray");
        fields.integer("BUSY", SHORT, READ_ONLY).present((record, into) -> into.ranges(new Range(0, 1)));
        indx.present((record, into) -> into.ranges(new Range(0, malm.asDouble(record) - 1)));
        nelm.present((record, into) ->
                into.display(new Range(0, malm.asDouble(record))).control(new Range(1, malm.asDouble(record))));
        fields.onStart(record -> {
            nelm.set(record, Math.min(nelm.get(record), malm.get(record)));
            if (array.nord.isSet(record)) {
                cut(record);
            }
            array.reset(record);
        });
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(this::prepare).then(input.read()).then(this::finish);
    }

    private void prepare(DbRecord record) {
        nelm.set(record, Math.min(nelm.get(record), malm.get(record)));
        indx.set(record, Math.min(indx.get(record), malm.get(record) - 1));
        hasRead.set(record, false);
    }

    /** With no link at all, the record cuts its own value. */
    private void cutConstant(DbRecord record) {
        input.link.loadConstant(record, array.val);
        cut(record);
    }

    private void cut(DbRecord record) {
        Array whole = array.val.get(record);
        int from = (int) Math.min(indx.get(record), whole.length());
        array.val.set(record, whole.slice(from, (int) Math.min(from + nelm.get(record), whole.length())));
        hasRead.set(record, true);
    }

    private void finish(DbRecord record) {
        record.setUndefined(!hasRead.isSet(record) || !array.nord.isSet(record));
        if (record.alarmIfUndefined()) {
            array.val.hide(record);
        }
        record.post(array.val, array.postLength(record) | CHANGED);
    }
}
