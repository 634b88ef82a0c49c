package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.Selection;
import io.kicker.ioc.internal.record.part.Tracked;
import java.util.List;

/** {@code fanout}: up to sixteen forward links. */
final class Fanout extends RecordType {
    private final IntField val = fields.integer("VAL", INT, PROCESSES);
    private final Selection selection = new Selection(fields);
    private final Tracked chosen = new Tracked(selection.seln, fields.hidden(USHORT));
    private final IntField offs = fields.integer("OFFS", SHORT);
    private final IntField shft = fields.integer("SHFT", SHORT).initially(-1);
    private final List<LinkField> links =
            Fields.series(Fields.digits(Selection.LINKS), digit -> fields.forward("LNK" + digit));

    Fanout() {
        super("fanout");
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(chosen::reset, selection::fetch)
                .each(this::selected, (record, index) -> links.get(index).forward(record))
                .then(common::stamp)
                .then(this::post);
    }

    private int selected(DbRecord record) {
        return selection.mask(record, offs.getInt(record), shft.getInt(record)) & InputLinks.liveAmong(links, record);
    }

    private void post(DbRecord record) {
        record.setUndefined(false);
        int events = record.settleAlarm();
        record.post(val, events);
        chosen.postChange(record, events);
    }
}
