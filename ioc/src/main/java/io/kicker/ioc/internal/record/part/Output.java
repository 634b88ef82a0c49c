package io.kicker.ioc.internal.record.part;

import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.CommonFields;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Step;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** OUT: takes a record's value to a link, a device or its simulation. */
public final class Output extends LinkOrDevice {
    private final IntField maskedRaw;
    private @Nullable Predicate<DbRecord> wanted;
    private Step fromRaw = record -> {};
    private Step afterReadBack = record -> {};

    public Output(Fields fields, CommonFields common, RecordField value, SoftChannel... others) {
        super(fields, common, fields.output("OUT"), value, others);
        maskedRaw = fields.hidden(UINT);
    }

    /** Lets devices take RVAL. The step works out VAL when a device gives RVAL back. */
    public Output raw(RawValue rawValue, Step convertBack) {
        raw = rawValue;
        fromRaw = convertBack;
        return this;
    }

    /** Says what has to follow when VAL has been read back from the device. */
    public Output afterReadBack(Step step) {
        afterReadBack = step;
        return this;
    }

    /** Adds simulation mode, after any {@link #raw}. */
    public Output simulated() {
        simulation = new SimulationMode(fields, common, LinkField.Role.OUTPUT, raw != null);
        return this;
    }

    /** Keeps a failed write from failing the put or link that processed the record. It still alarms. */
    public Output ignoringFailure() {
        link.failsRecord(false);
        return this;
    }

    /** Asks once before each write that is not simulated whether to make it. */
    public Output onlyIf(Predicate<DbRecord> condition) {
        wanted = condition;
        return this;
    }

    /** Starts the record from its device's present setting, if the device knows it. */
    public void readBack(DbRecord record) {
        RecordDevice driver = record.driver();
        Sample setting = driver == null ? null : driver.initialValue();
        try {
            if (setting != null) {
                take(record, setting, isRaw(record));
            }
        } catch (ChannelException e) {
            LoggerFactory.getLogger(Output.class).warn("{} starts undefined: {}", record, e.getMessage());
        }
    }

    @Override
    void take(DbRecord record, Sample given, boolean isRaw) {
        if (raw != null && isRaw) {
            raw.rval.store(record, given);
            raw.rval.set(record, raw.masked(record));
            fromRaw.run(record);
        } else {
            record.type().value().store(record, given);
        }
        record.setUndefined(false);
        afterReadBack.run(record);
    }

    /** The steps that write the value. */
    public Sequence write() {
        return steps();
    }

    @Override
    void transfer(DbRecord record) {
        if (simulation != null && simulation.isOn(record)) {
            writeSimulation(record, simulation);
            return;
        }
        if (wanted != null && !record.control().isRepeating() && !wanted.test(record)) {
            return;
        }
        RecordDevice driver = record.driver();
        if (driver == null && link.isConstant(record)) {
            return;
        }
        RecordField written = raw != null && isRaw(record) ? rawField(record, raw) : value;
        if (driver != null) {
            driver.write(record, written);
        } else if (kind(record) == SoftChannel.ASYNC) {
            link.writeAndWait(record, written);
        } else {
            link.write(record, written);
        }
    }

    private RecordField rawField(DbRecord record, RawValue rawValue) {
        if (rawValue.mask(record) == 0) {
            return rawValue.rval;
        }
        maskedRaw.set(record, rawValue.masked(record));
        return maskedRaw;
    }

    private void writeSimulation(DbRecord record, SimulationMode mode) {
        if (common.wantsDeviceTime(record)) {
            record.setTime(record.engine().clock().epochNanos());
        }
        if (mode.isValid(record)) {
            mode.siol.write(record, raw != null && mode.isRaw(record) ? raw.rval : value);
        }
    }
}
