package io.kicker.ioc.internal.record.engine;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type of record: its fields, and the steps by which it is processed. There is one instance for all the records of
 * the type in a database, so neither it nor its parts hold any value.
 */
public abstract class RecordType {
    protected final Fields fields = new Fields();
    protected final CommonFields common = new CommonFields(fields);

    private final String name;
    private @Nullable StepRunner steps;
    private @Nullable RecordField value;

    protected RecordType(String name) {
        this.name = name;
    }

    /** What is the type's own in processing: all that lies between the check for disabling and the forward link. */
    protected abstract Sequence sequence();

    public final String name() {
        return name;
    }

    public final CommonFields common() {
        return common;
    }

    public final @Nullable RecordField field(String fieldName) {
        return fields.byName.get(fieldName);
    }

    /** A field that a file sets although the type has none of that name. Only a type with open fields gives one. */
    public @Nullable RecordField undeclaredField(String fieldName) {
        return null;
    }

    /** Whether SCAN can be {@code I/O Intr} without device support. */
    public boolean interruptsItself() {
        return false;
    }

    public final Collection<RecordField> allFields() {
        return Collections.unmodifiableCollection(fields.byName.values());
    }

    public final List<LinkField> links() {
        return Collections.unmodifiableList(fields.links);
    }

    /** INP or OUT, if the type takes device support. */
    public final @Nullable LinkField deviceLink() {
        return fields.deviceLink;
    }

    /** Makes DTYP accept a name, unless it does already. */
    public final void addDevice(String device) {
        if (!fields.devices.contains(device)) {
            fields.device(device);
        }
    }

    /** The field VAL. */
    public final RecordField value() {
        if (value == null) {
            value = fields.byName.get("VAL");
        }
        if (value == null) {
            throw new IllegalStateException("the type " + name + " has no VAL");
        }
        return value;
    }

    /** The first call is made while the database is initialised, before any other thread can process a record. */
    final StepRunner steps() {
        if (steps == null) {
            steps = new StepRunner(Processor.around(common, sequence()).steps());
        }
        return steps;
    }

    @Override
    public final String toString() {
        return name;
    }
}
