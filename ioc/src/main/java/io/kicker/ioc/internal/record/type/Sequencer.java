package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.QUIET_PROPERTY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.Selection;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Metadata.Range;
import java.util.List;

/** {@code seq}: up to sixteen times, waits, reads a value and writes it. It is asynchronous even without delays. */
final class Sequencer extends RecordType {
    private final IntField val = fields.integer("VAL", INT, PROCESSES);
    private final Selection selection = new Selection(fields);
    private final Tracked chosen = new Tracked(selection.seln, fields.integer("OLDN", USHORT));
    private final IntField offs = fields.integer("OFFS", SHORT);
    private final IntField shft = fields.integer("SHFT", SHORT).initially(-1);
    private final IntField valueChanged = fields.hidden(BOOLEAN);
    private final List<Group> groups = Fields.series(Fields.digits(Selection.LINKS), this::group);

    private record Group(RealField delay, LinkField source, RealField value, LinkField target) {}

    Sequencer() {
        super("seq");
        fields.present((record, field, into) -> into.ranges(field.range()).limits(Range.UNSET, Range.UNSET));
        Display.precision(fields, QUIET_PROPERTY);
        fields.onStart(chosen::reset);
    }

    private Group group(String digit) {
        var group = new Group(
                fields.real("DLY" + digit),
                fields.input("DOL" + digit),
                fields.real("DO" + digit),
                fields.output("LNK" + digit));
        Display.asDelay(group.delay());
        group.delay().present((record, into) -> into.display(new Range(0, 10)));
        group.value().present((record, into) -> into.borrow(group.source().link(record)));
        fields.onStart(record -> group.source().loadConstant(record, group.value()));
        return group;
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(selection::fetchIfNeeded)
                .each(
                        this::selected,
                        (record, index) ->
                                record.control().pause(groups.get(index).delay().get(record)),
                        (record, index) -> read(record, groups.get(index)),
                        (record, index) -> common.stamp(record),
                        (record, index) -> write(record, groups.get(index)))
                .then(common::stamp)
                .then(this::post);
    }

    private int selected(DbRecord record) {
        int mask = selection.mask(record, offs.getInt(record), shft.getInt(record));
        for (int i = 0; i < Selection.LINKS; i++) {
            Group group = groups.get(i);
            if (group.source().isConstant(record) && group.target().isConstant(record)) {
                mask &= ~(1 << i);
            }
        }
        return mask;
    }

    private void read(DbRecord record, Group group) {
        if (group.source().ready(record)) {
            double before = group.value().get(record);
            group.source().read(record, group.value());
            valueChanged.set(record, before != group.value().get(record));
        }
    }

    private void write(DbRecord record, Group group) {
        group.target().write(record, group.value());
        record.post(group.value(), valueChanged.isSet(record) ? CHANGED : 0);
    }

    private void post(DbRecord record) {
        record.setUndefined(false);
        int events = record.settleAlarm();
        record.post(val, events);
        chosen.postChange(record, events);
    }
}
