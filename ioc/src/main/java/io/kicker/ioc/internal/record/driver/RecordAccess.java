package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.Transferred;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LockSet;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Settings;
import io.kicker.pvdata.ScalarType;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** A record, as its device sees it. */
record RecordAccess(DbRecord record, Interrupts interrupts, InitialValue initial, Runnable retry)
        implements DeviceLink {
    static boolean isOutput(DbRecord record) {
        LinkField link = record.type().deviceLink();
        return link != null && link.role() == LinkField.Role.OUTPUT;
    }

    @Override
    public String recordName() {
        return record.name();
    }

    @Override
    public String recordType() {
        return record.type().name();
    }

    @Override
    public String address() {
        LinkField link = record.type().deviceLink();
        String text = link == null ? "" : link.text(record);
        return text.startsWith("@") ? text.substring(1) : text;
    }

    @Override
    public boolean isOutput() {
        return isOutput(record);
    }

    @Override
    public ScalarType valueType() {
        return record.type().value().type(record);
    }

    @Override
    public int capacity() {
        return record.type().value().capacity(record);
    }

    @Override
    public Map<String, String> info() {
        return Collections.unmodifiableMap(record.info());
    }

    @Override
    public int priority() {
        return Math.min(2, record.type().common().prio.getInt(record));
    }

    @Override
    public Optional<DeviceField> field(String name) {
        return Optional.ofNullable(record.type().field(name)).map(field -> new FieldAccess(record, field));
    }

    @Override
    public Optional<DeviceField> otherField(String pvName) {
        FieldAddress address = record.engine().directory().address(pvName);
        if (address == null) {
            return Optional.empty();
        }
        LockSet.join(record, address.record());
        return Optional.of(new FieldAccess(address.record(), address.field()));
    }

    @Override
    public Settings settings() {
        return record.engine().settings();
    }

    @Override
    public Clock clock() {
        return record.engine().clock();
    }

    @Override
    public void interrupt() {
        interrupts.raise();
    }

    @Override
    public void interrupt(Sample value, Transferred field) {
        interrupts.raise(value, field);
    }

    @Override
    public void readBack(Sample value, Transferred field) {
        record.locked(self -> {
            if (field != Transferred.NOTHING
                    && !(record.isActive() && record.control().wasValuePut())) {
                boolean undefined = record.isUndefined();
                record.takeFromDevice(value, field == Transferred.RVAL);
                record.setUndefined(undefined);
            }
        });
    }

    @Override
    public long droppedInterrupts() {
        return interrupts.dropped();
    }

    @Override
    public void reinitialise() {
        record.locked(self -> initial.request());
        retry.run();
    }
}
