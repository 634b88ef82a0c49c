package io.kicker.ioc.internal.record.part;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.pvdata.Severity;

/** IVOA and IVOV: what is written while the record is in an INVALID alarm. */
public final class InvalidOutput {
    private static final int CONTINUE = 0;
    private static final int SUBSTITUTE = 2;

    private final ChoiceField ivoa;
    private final RecordField ivov;
    private final RecordField value;
    private final Step convert;

    public InvalidOutput(Fields fields, RecordField ivov, RecordField value) {
        this(fields, ivov, value, record -> {});
    }

    /** Takes a step that has to follow when the value is replaced. */
    public InvalidOutput(Fields fields, RecordField ivov, RecordField value, Step convert) {
        this.convert = convert;
        ivoa = fields.menu("IVOA", Choices.of("Continue normally", "Don't drive outputs", "Set output to IVOV"));
        this.ivov = ivov;
        this.value = value;
    }

    /** Says whether the output is to be written, having put IVOV in place of the value if that is called for. */
    public boolean permits(DbRecord record) {
        if (record.raised() != Severity.INVALID || ivoa.get(record) == CONTINUE) {
            return true;
        } else if (ivoa.get(record) != SUBSTITUTE) {
            return false;
        }
        ivov.read(record, record.scratch());
        value.adopt(record, record.scratch());
        convert.run(record);
        return true;
    }
}
