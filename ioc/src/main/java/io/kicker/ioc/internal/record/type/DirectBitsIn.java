package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.BitField;
import io.kicker.ioc.internal.record.part.Bits;
import io.kicker.ioc.internal.record.part.Input;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Events;

/** {@code mbbiDirect}: an input of 32 bits, each of which is a field. */
final class DirectBitsIn extends RecordType {
    private final IntField val = fields.integer("VAL", INT, PROCESSES);
    private final IntField unsigned = fields.hidden(UINT);
    private final Tracked posted = Tracked.by(fields, val, "MLST");
    private final Bits bits = new Bits(fields, val, PROCESSES);
    private final RawValue raw = RawValue.ofInput(fields, UINT);
    private final BitField place = new BitField(fields, raw, SHORT);
    private final Input input = new Input(fields, common, val, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, this::convert)
            .simulated(fields.integer("SVAL", INT))
            .readingBy(this::readUnsigned);

    DirectBitsIn() {
        super("mbbiDirect");
        fields.onInitialValue(record -> {
            bits.post(record, bits.spread(record), 0);
            posted.reset(record);
        });
        fields.onStart(record -> {
            if (!input.isRaw(record) && input.link.loadConstant(record, unsigned)) {
                val.copy(record, unsigned);
                record.setUndefined(false);
            }
            place.start(record, input);
            bits.spread(record);
            posted.reset(record);
            raw.reset(record);
        });
    }

    @Override
    protected Sequence sequence() {
        return input.read().then(this::finish);
    }

    private boolean readUnsigned(DbRecord record) {
        boolean worked = input.link.read(record, unsigned);
        if (worked) {
            val.copy(record, unsigned);
        }
        return worked;
    }

    private void convert(DbRecord record) {
        val.set(record, place.get(record));
        record.setUndefined(false);
    }

    private void finish(DbRecord record) {
        record.alarmIfUndefined();
        int changed = bits.spread(record);
        int events = posted.postAsValue(record);
        bits.post(record, changed, events & Events.ALARM);
        raw.postChanges(record, events);
    }
}
