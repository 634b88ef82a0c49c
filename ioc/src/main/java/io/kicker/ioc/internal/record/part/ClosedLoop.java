package io.kicker.ioc.internal.record.part;

import static io.kicker.pvdata.ScalarType.BOOLEAN;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Sequence;

/** DOL and OMSL: an output takes its value from a link rather than from clients. A constant gives the first value. */
public final class ClosedLoop {
    private final RecordField value;
    private final LinkField dol;
    private final ChoiceField omsl;
    private final IntField failed;

    public ClosedLoop(Fields fields, RecordField value, FieldTrait... modeTraits) {
        this.value = value;
        dol = fields.input("DOL");
        omsl = fields.menu("OMSL", Choices.of("supervisory", "closed_loop"), modeTraits);
        failed = fields.hidden(BOOLEAN);
    }

    /** Takes the value of a constant link, and says whether there is one. */
    public boolean loadConstant(DbRecord record) {
        boolean loaded = dol.loadConstant(record, value);
        if (loaded) {
            define(record);
        }
        return loaded;
    }

    /** Whether OMSL asks for a closed loop, even if there is no link to close it with. */
    public boolean isChosen(DbRecord record) {
        return omsl.get(record) == 1;
    }

    public boolean isClosed(DbRecord record) {
        return isChosen(record) && !dol.isConstant(record);
    }

    /** The steps that read the value, if the loop is closed. */
    public Sequence read() {
        return Sequence.of().ifLinked(dol, this::fetch);
    }

    public void fetch(DbRecord record) {
        failed.set(record, false);
        if (isClosed(record) && dol.ready(record)) {
            if (dol.read(record, value)) {
                define(record);
            } else {
                failed.set(record, true);
            }
        }
    }

    public boolean hasFailed(DbRecord record) {
        return failed.isSet(record) && !dol.isConstant(record);
    }

    private void define(DbRecord record) {
        record.setUndefined(value instanceof RealField real && Double.isNaN(real.get(record)));
    }
}
