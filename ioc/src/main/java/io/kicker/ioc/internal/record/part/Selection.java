package io.kicker.ioc.internal.record.part;

import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;

/** SELM, SELN and SELL: which of sixteen links are used, be it all, one, or those in a mask. */
public final class Selection {
    /** How many links there are to choose from. */
    public static final int LINKS = 16;

    private static final int EVERY_LINK = (1 << LINKS) - 1;

    public final IntField seln;

    private final ChoiceField selm;
    private final LinkField sell;

    public Selection(Fields fields) {
        selm = fields.menu("SELM", Choices.of("All", "Specified", "Mask"));
        seln = fields.integer("SELN", USHORT).initially(1);
        sell = fields.input("SELL");
        fields.onStart(record -> sell.loadConstant(record, seln));
    }

    /** The step that reads SELN, unless all links are used. */
    public void fetchIfNeeded(DbRecord record) {
        if (selm.isSet(record)) {
            fetch(record);
        }
    }

    /** The step that reads SELN. */
    public void fetch(DbRecord record) {
        if (sell.ready(record)) {
            sell.read(record, seln);
        }
    }

    /**
     * The chosen links as a mask. A choice that makes no sense raises an alarm and gives none.
     *
     * @param offset added to SELN when that is the number of a link
     * @param shift how far right SELN is moved when it is a mask
     */
    public int mask(DbRecord record, int offset, int shift) {
        int number = seln.getInt(record);
        long mode = selm.get(record);
        if (mode == 0) {
            return EVERY_LINK;
        } else if (mode == 1 && number + offset >= 0 && number + offset < LINKS) {
            return 1 << (number + offset);
        } else if (mode == 2 && Math.abs(shift) < LINKS) {
            return (shift >= 0 ? number >> shift : number << -shift) & EVERY_LINK;
        }
        record.raise(Condition.SOFT, Severity.INVALID);
        return 0;
    }

    /** As {@link #mask}, for a type that numbers its links from 1, where 0 chooses none. */
    public int maskFromOne(DbRecord record) {
        return selm.get(record) == 1 && !seln.isSet(record) ? 0 : mask(record, -1, 0);
    }
}
