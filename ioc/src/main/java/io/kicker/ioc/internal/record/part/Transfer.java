package io.kicker.ioc.internal.record.part;

import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.CommonFields;
import io.kicker.ioc.internal.record.DbRecord;
import io.kicker.ioc.internal.record.Driver;
import io.kicker.ioc.internal.record.Field;
import io.kicker.ioc.internal.record.Fields;
import io.kicker.ioc.internal.record.IntField;
import io.kicker.ioc.internal.record.LinkField;
import io.kicker.ioc.internal.record.Sequence;
import io.kicker.ioc.internal.record.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@link Input} and {@link Output} share: the link, and the choice of what serves it. */
public abstract class Transfer {
    public final LinkField link;

    final Fields fields;
    final CommonFields common;
    final Field value;

    @Nullable
    RawValue raw;

    @Nullable
    Simulation simulation;

    private final List<Soft> kinds;

    /** DTYP as it was when the link was set, since a put to DTYP alone changes nothing. */
    private final IntField chosen;

    Transfer(Fields fields, CommonFields common, LinkField link, Field value, Soft... others) {
        this.fields = fields;
        this.common = common;
        this.link = link.essential(true);
        this.value = value;
        kinds = Stream.concat(Stream.of(Soft.PLAIN), Stream.of(others)).toList();
        kinds.forEach(kind -> fields.device(kind.dtyp));
        fields.deviceLink(link);
        IntField choice = fields.hidden(USHORT);
        Step choose = record -> choice.copy(record, common.dtyp);
        fields.onSizing(choose);
        link.afterPut(choose);
        chosen = choice;
    }

    final Soft kind(DbRecord record) {
        int index = chosen.getInt(record);
        return index < kinds.size() ? kinds.get(index) : Soft.PLAIN;
    }

    /** Whether it is RVAL that is transferred. */
    public final boolean isRaw(DbRecord record) {
        Driver driver = record.driver();
        return raw != null && (driver == null ? kind(record) == Soft.RAW : driver.isRaw());
    }

    /** The steps of a transfer, which are one unless the record has anything to do with simulation. */
    final Sequence steps() {
        Simulation mode = simulation;
        if (mode == null) {
            return Sequence.of(this::transfer);
        }
        Step first = record -> {
            if (mode.isUnused(record)) {
                record.skipStep();
                transfer(record);
            } else {
                mode.enter(record);
            }
        };
        return Sequence.of(first, this::transfer);
    }

    abstract void transfer(DbRecord record);
}
