package io.kicker.ioc.internal.record.driver;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceRecordType;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.FieldDefinition;
import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;

/** A type of record that a plug-in has declared. Its device does all that is particular to it. */
public final class PluginType extends RecordType {
    private final DeviceRecordType definition;

    public PluginType(String name, DeviceRecordType definition) {
        super(name);
        this.definition = definition;
        definition.deviceNames().forEach(fields::device);
        for (FieldDefinition declared : definition.fields()) {
            declare(declared).afterPut(record -> driver(record).afterPut(declared.name()));
        }
    }

    public DeviceSupport support() {
        return definition;
    }

    private RecordField declare(FieldDefinition field) {
        String name = field.name();
        String initial = field.initial();
        FieldTrait[] traits = switch (field.access()) {
            case STORES -> new FieldTrait[0];
            case PROCESSES -> new FieldTrait[] {FieldTrait.PROCESSES};
            case READ_ONLY -> new FieldTrait[] {FieldTrait.READ_ONLY};
        };
        if (!field.capacityField().isEmpty()) {
            IntField capacity = integer(field.capacityField()).atMost(ArrayField.MAX_CAPACITY);
            fields.onSizing(record -> capacity.set(record, Math.max(1, capacity.get(record))));
            return fields.add(new ArrayField(
                    fields, name, record -> field.type(), capacity, integer(field.lengthField()), traits));
        } else if (!field.choices().isEmpty()) {
            return fields.menu(name, record -> field.choices(), traits)
                    .initially(Math.max(0, field.choices().indexOf(initial)));
        } else if (field.type() == ScalarType.STRING) {
            return fields.text(name, field.size(), traits).initially(initial);
        } else if (field.type().isFloating()) {
            return fields.real(name, traits).initially(initial.isEmpty() ? 0 : Double.parseDouble(initial));
        }
        return fields.integer(name, field.type(), traits).initially(initial.isEmpty() ? 0 : Long.decode(initial));
    }

    private IntField integer(String name) {
        if (field(name) instanceof IntField found) {
            return found;
        }
        throw new IllegalArgumentException("the type " + this + " has no integer field " + name + " before its array");
    }

    private static PluginDriver driver(DbRecord record) {
        return (PluginDriver) Objects.requireNonNull(record.driver());
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(
                this::read, common::stamp, record -> record.post(value(), record.settleAlarm() | DbRecord.CHANGED));
    }

    private void read(DbRecord record) {
        Sample reading = driver(record).read(record, value());
        if (reading != null) {
            record.takeFromDevice(reading, false);
        }
    }
}
