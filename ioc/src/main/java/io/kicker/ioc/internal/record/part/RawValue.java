package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordDevice;
import io.kicker.pvdata.ScalarType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** RVAL, the value as the hardware has it; for bits their MASK, and for an output its read-back RBV. */
public final class RawValue {
    public final IntField rval;

    private final Tracked posted;
    private final @Nullable IntField mask;
    private final @Nullable Tracked readBack;

    private RawValue(Fields fields, IntField rval, boolean output) {
        this.rval = rval;
        posted = Tracked.by(fields, rval, "ORAW");
        mask = rval.type() == UINT ? fields.integer("MASK", UINT, READ_ONLY) : null;
        readBack = output ? Tracked.by(fields, fields.integer("RBV", rval.type(), READ_ONLY), "ORBV") : null;
        fields.onInitialValue(record -> postChanges(record, 0));
    }

    /** Counts have the type {@code INT}, and bits {@code UINT}. */
    public static RawValue ofInput(Fields fields, ScalarType type) {
        IntField rval = fields.integer("RVAL", type, PROCESSES);
        rval.afterPut(record -> {
            RecordDevice driver = record.driver();
            if (driver != null) {
                driver.afterPut("RVAL");
            }
        });
        return new RawValue(fields, rval, false);
    }

    public static RawValue ofOutput(Fields fields, ScalarType type, FieldTrait... traits) {
        return new RawValue(fields, fields.integer("RVAL", type, traits), true);
    }

    public long mask(DbRecord record) {
        return mask == null ? 0 : mask.get(record);
    }

    void setMask(DbRecord record, long bits) {
        Objects.requireNonNull(mask).set(record, bits);
    }

    /** The raw value without the bits that are not this record's. */
    long masked(DbRecord record) {
        return mask(record) == 0 ? rval.get(record) : rval.get(record) & mask(record);
    }

    public void reset(DbRecord record) {
        posted.reset(record);
        if (readBack != null) {
            readBack.reset(record);
        }
    }

    /** Says whether RVAL has changed since it was last posted, and takes it for posted. */
    public boolean update(DbRecord record) {
        return posted.update(record);
    }

    public void postChanges(DbRecord record, int events) {
        posted.postChange(record, events);
        if (readBack != null) {
            readBack.postChange(record, events);
        }
    }
}
