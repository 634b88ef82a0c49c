package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Severity;
import java.util.List;

/** VAL as one of sixteen states, each with a name, a pattern of bits and a severity. */
public final class MultiStates extends States {
    private static final List<String> PREFIXES =
            List.of("ZR", "ON", "TW", "TH", "FR", "FV", "SX", "SV", "EI", "NI", "TE", "EL", "TV", "TT", "FT", "FF");
    private static final int COUNT = PREFIXES.size();

    private final boolean numberUnlessDefined;
    private final List<IntField> patterns;
    private final List<TextField> names;
    private final List<ChoiceField> severities;
    private final ChoiceField unsv;
    private final IntField sdef;

    /** With {@code numberUnlessDefined}, VAL is served as a plain number while no state is defined. */
    public MultiStates(Fields fields, boolean numberUnlessDefined) {
        super(fields);
        this.numberUnlessDefined = numberUnlessDefined;
        patterns = Fields.series(PREFIXES, state -> fields.integer(state + "VL", UINT, PROCESSES));
        names = Fields.series(PREFIXES, state -> fields.text(state + "ST", 26, PROCESSES, PROPERTY));
        severities = Fields.series(PREFIXES, state -> fields.severity(state + "SV", PROCESSES));
        unsv = fields.severity("UNSV", PROCESSES);
        sdef = fields.integer("SDEF", SHORT, READ_ONLY);
        fields.onSizing(this::noteDefinitions);
        for (int i = 0; i < COUNT; i++) {
            int state = i;
            patterns.get(i).afterPut(this::noteDefinitions);
            names.get(i).afterPut(record -> {
                noteDefinitions(record);
                record.post(val, val.get(record) == state ? CHANGED : 0);
            });
        }
    }

    private void noteDefinitions(DbRecord record) {
        boolean any = false;
        for (int i = 0; i < COUNT && !any; i++) {
            any = patterns.get(i).isSet(record) || !names.get(i).get(record).isEmpty();
        }
        sdef.set(record, any);
    }

    /** Sets VAL to the first state that has a pattern. Without states, VAL is the pattern itself. */
    public void decode(DbRecord record, long pattern) {
        int state = 0;
        while (state < COUNT && patterns.get(state).get(record) != pattern) {
            state++;
        }
        val.set(record, !sdef.isSet(record) ? pattern : state < COUNT ? state : ChoiceField.NONE);
    }

    /** The pattern of the present state; -1 if there is no such state. */
    public long encode(DbRecord record) {
        int state = val.getInt(record);
        if (!sdef.isSet(record)) {
            return state;
        }
        return state < COUNT ? patterns.get(state).get(record) : -1;
    }

    @Override
    public Severity severity(DbRecord record) {
        int state = val.getInt(record);
        return (state < COUNT ? severities.get(state) : unsv).severity(record);
    }

    @Override
    public boolean apply(DbRecord record) {
        return !numberUnlessDefined || sdef.isSet(record);
    }

    @Override
    public List<String> labels(DbRecord record) {
        int named = COUNT;
        while (named > 0 && names.get(named - 1).get(record).isEmpty()) {
            named--;
        }
        return names.stream().limit(named).map(name -> name.get(record)).toList();
    }

    @Override
    public String label(DbRecord record, int index) {
        return index < COUNT ? names.get(index).get(record) : "Illegal Value";
    }

    @Override
    public int indexOf(DbRecord record, String text) {
        for (int i = 0; i < COUNT && sdef.isSet(record); i++) {
            if (names.get(i).get(record).equals(text)) {
                return i;
            }
        }
        return super.indexOf(record, text);
    }
}
