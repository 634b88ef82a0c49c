package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.BitField;
import io.kicker.ioc.internal.record.part.Bits;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.Output;
import io.kicker.ioc.internal.record.part.RawValue;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;

/** {@code mbboDirect}: an output of 32 bits, each of which is a field that can be written alone. */
final class DirectBitsOut extends RecordType {
    private final IntField val = fields.integer("VAL", INT, PROCESSES);
    private final IntField unsigned = fields.hidden(UINT);
    private final IntField obit = fields.integer("OBIT", INT, READ_ONLY);
    private final Tracked posted = Tracked.by(fields, val, "MLST");
    private final Bits bits = new Bits(fields, val, PROCESSES, OPERATOR);
    private final ClosedLoop loop = new ClosedLoop(fields, unsigned, PROCESSES);
    private final RawValue raw = RawValue.ofOutput(fields, UINT, PROCESSES, READ_ONLY);
    private final BitField place = new BitField(fields, raw, SHORT);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.integer("IVOV", INT), val, this::convert);
    private final Output output = new Output(fields, common, unsigned, SoftChannel.RAW, SoftChannel.ASYNC)
            .raw(raw, record -> val.set(record, place.get(record)))
            .afterReadBack(this::convert)
            .simulated()
            .ignoringFailure();

    DirectBitsOut() {
        super("mbboDirect");
        fields.onStart(this::start);
        fields.onInitialValue(record -> {
            bits.post(record, bits.spread(record), 0);
            obit.copy(record, val);
            posted.reset(record);
        });
        for (int i = 0; i < Integer.SIZE; i++) {
            IntField bit = bits.fields.get(i);
            long mask = 1L << i;
            bit.beforePut(this::refuseInClosedLoop);
            bit.afterPut(record -> setBit(record, mask, bit.isSet(record)));
        }
    }

    private void start(DbRecord record) {
        if (loop.loadConstant(record)) {
            val.copy(record, unsigned);
        }
        place.start(record, output);
        output.readBack(record);
        if (!record.isUndefined()) {
            bits.spread(record);
        } else if (bits.gather(record) != 0) {
            val.set(record, bits.gather(record));
            record.setUndefined(false);
        }
        posted.reset(record);
        raw.reset(record);
    }

    private void refuseInClosedLoop(DbRecord record) {
        if (loop.isChosen(record)) {
            throw new ChannelException("the bits of " + record + " cannot be written while OMSL is closed_loop");
        }
    }

    /** OBIT takes the bit too, since the put posts it already. */
    private void setBit(DbRecord record, long mask, boolean on) {
        val.set(record, on ? val.get(record) | mask : val.get(record) & ~mask);
        obit.set(record, on ? obit.get(record) | mask : obit.get(record) & ~mask);
        record.setUndefined(false);
        convert(record);
    }

    @Override
    protected Sequence sequence() {
        return loop.read()
                .when(this::hasValue, Sequence.of(bits::spread, this::convert))
                .then(common::stamp)
                .when(invalid::permits, output.write())
                .then(common::restamp)
                .then(this::post);
    }

    private boolean hasValue(DbRecord record) {
        if (loop.isClosed(record) && !loop.hasFailed(record)) {
            val.copy(record, unsigned);
        } else if (!loop.isClosed(record) && record.isUndefined()) {
            record.raise(Condition.UDF, record.undefinedSeverity(), "UDFS");
        }
        unsigned.copy(record, val);
        return !loop.hasFailed(record) && !record.isUndefined();
    }

    private void convert(DbRecord record) {
        unsigned.copy(record, val);
        place.set(record, val.get(record));
    }

    private void post(DbRecord record) {
        bits.spread(record);
        int events = posted.postAsValue(record);
        int alarm = events & Events.ALARM;
        bits.post(record, alarm != 0 ? -1 : obit.getInt(record) ^ val.getInt(record), alarm);
        obit.copy(record, val);
        raw.postChanges(record, events);
    }
}
