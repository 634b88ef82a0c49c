package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.List;

/** A field, as a device uses it. */
record FieldAccess(DbRecord record, RecordField field) implements DeviceField {
    @Override
    public ScalarType type() {
        return field.type(record);
    }

    @Override
    public boolean isArray() {
        return field.kind(record) == Kind.ARRAY;
    }

    @Override
    public int capacity() {
        return Math.max(field.capacity(record), field.textSize(record));
    }

    @Override
    public List<String> choices() {
        return record.address(field).choices();
    }

    @Override
    public void read(Sample into) {
        record.locked(self -> {
            field.read(record, into);
            record.readStatus(into);
        });
    }

    private Sample value() {
        var value = new Sample();
        read(value);
        return value;
    }

    @Override
    public double getDouble() {
        return Conversions.toDouble(value());
    }

    @Override
    public long getLong() {
        return Conversions.toInteger(value(), type() == ScalarType.ULONG ? ScalarType.ULONG : ScalarType.LONG);
    }

    @Override
    public String getString() {
        return record.address(field).text();
    }

    @Override
    public void set(Sample value) {
        record.locked(self -> field.store(record, value));
    }

    @Override
    public void setAndPost(Sample value) {
        record.locked(self -> {
            Object before = value().value();
            field.store(record, value);
            record.post(field, before.equals(value().value()) ? 0 : DbRecord.CHANGED);
        });
    }

    @Override
    public void post() {
        record.locked(self -> record.post(field, DbRecord.CHANGED));
    }

    @Override
    public void put(Sample value) {
        record.address(field).put(value);
    }

    @Override
    public void putAndProcess(Sample value) {
        if (field instanceof LinkField) {
            throw new ChannelException("only a client can change a link");
        }
        var unused = new FieldWriter(record.address(field)).put(value, Request.DEFAULT);
    }

    @Override
    public void putInitial(Sample value) {
        record.locked(self -> {
            put(value);
            if (!record.isActive()) {
                record.setUndefined(false);
                record.postInitial();
            }
        });
    }

    @Override
    public void processWithAlarm(Alarm alarm) {
        record.locked(self -> {
            record.raise(alarm.condition(), alarm.severity(), alarm.message());
            record.process();
        });
    }

    @Override
    public void setTime(long epochNanos) {
        record.locked(self -> record.type().common().setDeviceTime(record, epochNanos));
    }
}
