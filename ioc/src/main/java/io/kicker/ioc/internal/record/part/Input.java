package io.kicker.ioc.internal.record.part;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.CommonFields;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.NumberField;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** INP: brings a record its value from a link, a device or its simulation. */
public final class Input extends LinkOrDevice {
    private @Nullable RecordField simulated;
    private Step onRaw = record -> {};
    private Step onValue = record -> record.setUndefined(false);
    private Step onConstant = onValue;
    private Predicate<DbRecord> linkReader = record -> link.read(record, value);

    public Input(Fields fields, CommonFields common, RecordField value, SoftChannel... others) {
        this(fields, common, fields.input("INP"), value, others);
    }

    public Input(Fields fields, CommonFields common, LinkField link, RecordField value, SoftChannel... others) {
        super(fields, common, link, value, others);
        value.afterPut(record -> {
            RecordDevice driver = record.driver();
            if (driver != null) {
                driver.afterPut(value.name());
            }
        });
        fields.onStart(record -> {
            if (raw != null && isRaw(record)) {
                link.loadConstant(record, raw.rval);
            } else if (link.loadConstant(record, value)) {
                record.setUndefined(false);
            }
        });
    }

    /** Lets devices give RVAL, from which the step works out the value. */
    public Input raw(RawValue rawValue, Step convert) {
        raw = rawValue;
        onRaw = convert;
        return this;
    }

    /**
     * Adds simulation mode, after any {@link #raw}.
     *
     * @param sval where the simulated value is kept; null if it goes straight into the value
     */
    public Input simulated(@Nullable RecordField sval) {
        var mode = new SimulationMode(fields, common, LinkField.Role.INPUT, raw != null);
        simulation = mode;
        simulated = sval;
        if (sval != null) {
            fields.onStart(record -> mode.siol.loadConstant(record, sval));
        }
        return this;
    }

    /** Replaces the steps after a new value and for a constant link, both of which otherwise clear UDF. */
    public Input then(Step afterValue, Step ifConstant) {
        onValue = afterValue;
        onConstant = ifConstant;
        return this;
    }

    /** Replaces the plain read from a link that is no constant. The reader says whether it worked. */
    public Input readingBy(Predicate<DbRecord> reader) {
        linkReader = reader;
        return this;
    }

    /** The steps that get the value and stamp the record. */
    public Sequence read() {
        return steps().then(common::stamp);
    }

    @Override
    void transfer(DbRecord record) {
        RecordDevice driver = record.driver();
        if (simulation != null && simulation.isOn(record)) {
            readSimulation(record, simulation);
        } else if (driver != null) {
            readDevice(record, driver);
        } else if (raw != null && kind(record) == SoftChannel.RAW) {
            if (link.ready(record) && link.read(record, raw.rval)) {
                takeTime(record, link);
                convert(record, raw);
            }
        } else if (link.isConstant(record)) {
            onConstant.run(record);
        } else if (isTargetReady(record) && linkReader.test(record)) {
            takeTime(record, link);
            onValue.run(record);
        }
    }

    private boolean isTargetReady(DbRecord record) {
        FieldAddress target = link.link(record).local();
        if (kind(record) != SoftChannel.ASYNC || target == null) {
            return link.ready(record);
        } else if (record.control().isRepeating() || !target.record().isPassive() || target.record() == record) {
            return true;
        }
        record.control().suspendAndRepeat();
        var writer = new FieldWriter(target);
        record.afterUnlock(() -> processThen(writer, record::resume));
        return false;
    }

    private static void processThen(FieldWriter writer, Runnable next) {
        try {
            writer.process().whenComplete((done, refusal) -> next.run());
        } catch (ChannelException refused) {
            next.run();
        }
    }

    private void convert(DbRecord record, RawValue rawValue) {
        rawValue.rval.set(record, rawValue.masked(record));
        onRaw.run(record);
    }

    private void takeTime(DbRecord record, LinkField from) {
        if (common.wantsDeviceTime(record) && from.link(record).readTime(record.scratch())) {
            record.setTime(record.scratch().epochNanos());
        }
    }

    private void readDevice(DbRecord record, RecordDevice driver) {
        Sample reading = driver.read(record, raw != null && isRaw(record) ? raw.rval : value);
        if (reading == null) {
            return;
        }
        try {
            take(record, reading, driver.gaveRaw());
        } catch (ChannelException unconvertible) {
            record.raise(Condition.READ, Severity.INVALID, String.valueOf(unconvertible.getMessage()));
            record.control().fail();
        }
    }

    @Override
    void take(DbRecord record, Sample given, boolean isRaw) {
        if (raw != null && isRaw) {
            raw.rval.store(record, given);
            convert(record, raw);
        } else {
            value.store(record, given);
            record.setUndefined(false);
            onValue.run(record);
        }
    }

    private void readSimulation(DbRecord record, SimulationMode mode) {
        if (!mode.isValid(record) || !mode.siol.ready(record)) {
            return;
        }
        boolean worked = mode.siol.read(record, simulated == null ? value : simulated);
        if (mode.siol.isConstant(record) && common.wantsDeviceTime(record)) {
            record.setTime(record.engine().clock().epochNanos());
        }
        takeTime(record, mode.siol);
        if (!worked) {
            return;
        }
        record.setUndefined(false);
        if (raw != null && mode.isRaw(record) && simulated instanceof NumberField number) {
            raw.rval.set(record, (long) Math.floor(number.asDouble(record)));
            onRaw.run(record);
            return;
        }
        if (simulated != null) {
            simulated.read(record, record.scratch());
            value.adopt(record, record.scratch());
        }
        onValue.run(record);
    }
}
