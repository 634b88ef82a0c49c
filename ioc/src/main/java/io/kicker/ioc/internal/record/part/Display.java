package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.UNITLESS;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.NumberField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import java.util.function.BiPredicate;

/** EGU, HOPR, LOPR and, for reals, PREC: what a screen is told about the value and the fields that go with it. */
public final class Display {

    private final TextField egu;
    private final NumberField hopr;
    private final NumberField lopr;

    /** For a value whose units go to every field of its own type. */
    public Display(Fields fields, NumberField value) {
        this(fields, value.type(), (record, field) -> hasType(field, value.type()) && !field.is(UNITLESS));
    }

    public Display(Fields fields, ScalarType type, BiPredicate<DbRecord, RecordField> hasUnits) {
        egu = fields.text("EGU", 16, PROPERTY);
        hopr = type == DOUBLE ? fields.real("HOPR", PROPERTY) : fields.integer("HOPR", type, PROPERTY);
        lopr = fields.like(hopr, "LOPR", PROPERTY);
        fields.present((record, field, into) -> into.ranges(field.is(ON_SCALE) ? scale(record) : field.range())
                .units(hasUnits.test(record, field) ? egu.get(record) : ""));
        if (type == DOUBLE) {
            precision(fields, PROPERTY);
        }
    }

    private static boolean hasType(RecordField field, ScalarType type) {
        return field instanceof NumberField number && number.type() == type;
    }

    /** Adds PREC. VAL takes it as it is, and other reals within 0 to 15. */
    public static IntField precision(Fields fields, FieldTrait trait) {
        IntField prec = fields.integer("PREC", SHORT, trait);
        fields.present((record, field, into) -> into.precision(prec.getInt(record))
                .limitPrecision(
                        field instanceof RealField && field != record.type().value()));
        return prec;
    }

    /** Presents a field as a delay in seconds. */
    public static void asDelay(RealField field) {
        field.present((record, into) -> into.units("s").precision(2).control(new Range(0, 100_000)));
    }

    Range scale(DbRecord record) {
        return new Range(lopr.asDouble(record), hopr.asDouble(record));
    }
}
