package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import io.kicker.ioc.internal.record.part.Deadbands;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.InvalidOutput;
import io.kicker.ioc.internal.record.part.LimitAlarms;
import io.kicker.ioc.internal.record.part.Selection;
import java.util.List;

/** {@code dfanout}: writes its value to up to sixteen links, which it numbers from 1. */
final class DataFanout extends RecordType {
    private final RealField val = fields.real("VAL", PROCESSES, ON_SCALE);
    private final Selection selection = new Selection(fields);
    private final List<LinkField> links =
            Fields.series(Fields.letters(Selection.LINKS), letter -> fields.output("OUT" + letter));
    private final ClosedLoop loop = new ClosedLoop(fields, val);
    private final LimitAlarms limits = new LimitAlarms(fields, val);
    private final Deadbands deadbands = new Deadbands(fields, val);
    private final InvalidOutput invalid = new InvalidOutput(fields, fields.real("IVOV"), val);

    DataFanout() {
        super("dfanout");
        new Display(fields, val);
        fields.present((record, field, into) -> {
            if (field.is(ON_SCALE) && field.is(PROPERTY)) {
                into.control(field.range());
            }
        });
        fields.onStart(loop::loadConstant);
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(loop::fetch, common::stamp, selection::fetch, limits::check)
                .each(this::selected, (record, index) -> links.get(index).write(record, val))
                .then(deadbands::post);
    }

    private int selected(DbRecord record) {
        if (loop.hasFailed(record)) {
            record.control().fail();
        }
        return invalid.permits(record) ? selection.maskFromOne(record) & InputLinks.liveAmong(links, record) : 0;
    }
}
