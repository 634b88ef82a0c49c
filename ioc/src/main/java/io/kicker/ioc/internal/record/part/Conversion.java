package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.UNITLESS;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.BreakTables;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.Severity;
import java.util.List;

/** Between raw counts and engineering units: an adjustment by ROFF, ASLO and AOFF, and then whatever LINR chooses. */
public final class Conversion {
    private static final int NONE = 0;
    private static final int SLOPE = 1;
    private static final int LINEAR = 2;

    public final RealField aslo;

    private final ChoiceField linr;
    private final RealField eguf;
    private final RealField egul;
    private final RealField aoff;
    private final RealField eslo;
    private final RealField eoff;
    private final IntField roff;
    private final IntField init;

    public Conversion(Fields fields) {
        linr = fields.menu("LINR", record -> record.engine().breakTables().menu(), PROCESSES);
        eguf = fields.real("EGUF", PROCESSES);
        egul = fields.real("EGUL", PROCESSES);
        aoff = fields.real("AOFF", PROCESSES, UNITLESS);
        aslo = fields.real("ASLO", PROCESSES, UNITLESS);
        eslo = fields.real("ESLO", PROCESSES).initially(1);
        eoff = fields.real("EOFF", PROCESSES);
        roff = fields.integer("ROFF", UINT, PROCESSES);
        init = fields.integer("INIT", SHORT, READ_ONLY);
        fields.integer("LBRK", SHORT, READ_ONLY);
        for (RecordField field : List.of(linr, eguf, egul)) {
            field.afterPut(this::calibrate);
        }
        fields.onLateDevice(this::calibrate);
        fields.onStart(record -> {
            if (eslo.get(record) == 1 && eoff.get(record) == 0 && linr.get(record) != SLOPE) {
                eoff.copy(record, egul);
            }
            calibrate(record);
        });
    }

    private void calibrate(DbRecord record) {
        init.set(record, true);
        RecordDevice driver = record.driver();
        Range counts = driver == null ? Range.UNSET : driver.rawRange();
        if (linr.get(record) == LINEAR && counts.high() > counts.low()) {
            eslo.set(record, (eguf.get(record) - egul.get(record)) / (counts.high() - counts.low()));
            eoff.set(record, egul.get(record) - counts.low() * eslo.get(record));
            record.post(eslo, DbRecord.CHANGED);
            record.post(eoff, DbRecord.CHANGED);
        }
    }

    /** Whether the record has not been processed since the conversion was chosen. */
    public boolean isFresh(DbRecord record) {
        return init.isSet(record);
    }

    public void markUsed(DbRecord record) {
        init.set(record, false);
    }

    /** Beyond its ends a table is extended, with an alarm. */
    public double toEngineering(DbRecord record, long counts) {
        double value = (double) (counts + roff.get(record)) * slope(record) + aoff.get(record);
        int choice = linr.getInt(record);
        if (choice <= LINEAR) {
            return choice == NONE ? value : value * eslo.get(record) + eoff.get(record);
        }
        BreakTables.Table table = record.engine().breakTables().find(choice);
        if (table == null || !table.toEngineering().covers(value)) {
            record.raise(Condition.SOFT, Severity.MAJOR, "BPT Error");
        }
        return table == null ? value : table.toEngineering().at(value);
    }

    /** Sets the nearest count that 32 bits hold. A value beyond the ends of a table alarms and sets nothing. */
    public void toRaw(DbRecord record, double engineering, IntField counts) {
        int choice = linr.getInt(record);
        double value = engineering;
        if (choice > LINEAR) {
            BreakTables.Table table = record.engine().breakTables().find(choice);
            if (table == null || !table.toRaw().covers(value)) {
                record.raise(Condition.SOFT, Severity.MAJOR);
                return;
            }
            value = table.toRaw().at(value);
        } else if (choice != NONE) {
            value = eslo.get(record) == 0 ? 0 : (value - eoff.get(record)) / eslo.get(record);
        }
        value = (value - aoff.get(record)) / slope(record) - roff.asDouble(record);
        counts.set(record, Double.isNaN(value) ? Integer.MIN_VALUE : (int) (value + Math.copySign(0.5, value)));
    }

    private double slope(DbRecord record) {
        return aslo.get(record) == 0 ? 1 : aslo.get(record);
    }
}
