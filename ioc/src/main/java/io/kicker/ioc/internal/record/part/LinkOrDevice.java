package io.kicker.ioc.internal.record.part;

import static io.kicker.pvdata.ScalarType.USHORT;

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
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@link Input} and {@link Output} share: the link, and the choice of what serves it. */
public abstract class LinkOrDevice {
    public final LinkField link;

    final Fields fields;
    final CommonFields common;
    final RecordField value;

    @Nullable
    RawValue raw;

    @Nullable
    SimulationMode simulation;

    private final List<SoftChannel> kinds;

    /** DTYP as it was when the link was set, since a put to DTYP alone changes nothing. */
    private final IntField chosen;

    LinkOrDevice(Fields fields, CommonFields common, LinkField link, RecordField value, SoftChannel... others) {
        this.fields = fields;
        this.common = common;
        this.link = link.failsRecord(true);
        this.value = value;
        kinds = Stream.concat(Stream.of(SoftChannel.PLAIN), Stream.of(others)).toList();
        kinds.forEach(kind -> fields.device(kind.dtyp));
        fields.deviceLink(link);
        fields.intake(this::take);
        IntField choice = fields.hidden(USHORT);
        Step choose = record -> choice.copy(record, common.dtyp);
        fields.onSizing(choose);
        link.afterPut(choose);
        chosen = choice;
    }

    final SoftChannel kind(DbRecord record) {
        int index = chosen.getInt(record);
        return index < kinds.size() ? kinds.get(index) : SoftChannel.PLAIN;
    }

    /** Whether it is RVAL that is transferred. */
    public final boolean isRaw(DbRecord record) {
        RecordDevice driver = record.driver();
        return raw != null && (driver == null ? kind(record) == SoftChannel.RAW : driver.isRaw());
    }

    /** The steps of a transfer, which are one unless the record has anything to do with simulation. */
    final Sequence steps() {
        SimulationMode mode = simulation;
        if (mode == null) {
            return Sequence.of(this::transfer);
        }
        Step first = record -> {
            if (mode.isUnused(record)) {
                record.control().skipStep();
                transfer(record);
            } else {
                mode.enter(record);
            }
        };
        return Sequence.of(first, this::transfer);
    }

    abstract void transfer(DbRecord record);

    /** As {@link Fields.Intake#take}. */
    abstract void take(DbRecord record, Sample given, boolean isRaw);
}
