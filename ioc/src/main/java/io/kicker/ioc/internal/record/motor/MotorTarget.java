package io.kicker.ioc.internal.record.motor;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.SHORT;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.part.ClosedLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a motor is to go, in all three coordinates, and the fields through which another place is asked for. */
final class MotorTarget {
    final RealField val;
    final RealField dval;
    final ClosedLoop loop;
    private final MotorScale scale;
    private final IntField rval;
    private final RealField rlv;
    private final RealField twv;
    private final IntField twf;
    private final IntField twr;
    private final RealField diff;
    private final IntField rdif;

    // The target that was last accepted.
    private final RealField lval;
    private final RealField ldvl;
    private final IntField lrvl;

    /** Which of VAL, DVAL and RVAL has been written since the record was last processed. */
    private final Slot<RecordField> written;

    /** A position that has been asked for, and whether that was in user coordinates. */
    record Demand(double user, double dial, boolean byUser) {}

    MotorTarget(Fields fields, MotorScale scale) {
        this.scale = scale;
        val = fields.real("VAL", PROCESSES, ON_SCALE);
        dval = fields.real("DVAL", PROCESSES, OPERATOR);
        rval = fields.integer("RVAL", INT, PROCESSES, OPERATOR);
        rlv = fields.real("RLV", PROCESSES, OPERATOR);
        twv = fields.real("TWV", OPERATOR);
        twf = fields.integer("TWF", SHORT, PROCESSES, OPERATOR);
        twr = fields.integer("TWR", SHORT, PROCESSES, OPERATOR);
        diff = fields.real("DIFF", READ_ONLY);
        rdif = fields.integer("RDIF", INT, READ_ONLY);
        lval = fields.real("LVAL", READ_ONLY);
        ldvl = fields.real("LDVL", READ_ONLY);
        lrvl = fields.integer("LRVL", INT, READ_ONLY);
        loop = new ClosedLoop(fields, val);
        written = fields.slot();
        for (RecordField field : List.of(val, dval, rval)) {
            field.afterPut(record -> written.set(record, field));
        }
        scale.calibration().forEach(field -> field.afterPut(record -> setDial(record, dial(record))));
    }

    /** The dial position that files have given, in DVAL or else in VAL. */
    double loaded(DbRecord record) {
        loop.loadConstant(record);
        boolean fromUser = dval.get(record) == 0 && val.get(record) != 0;
        double dial = fromUser ? scale.toDial(record, val.get(record)) : dval.get(record);
        return Double.isFinite(dial) ? dial : 0;
    }

    double dial(DbRecord record) {
        return ldvl.get(record);
    }

    /** Takes what has been asked for since the last call, and leaves the fields at the accepted target. */
    @SuppressWarnings("ReferenceEquality") // a field is one object
    @Nullable
    Demand takeDemand(DbRecord record) {
        double step =
                rlv.get(record) + (twf.isSet(record) ? twv.get(record) : 0) - (twr.isSet(record) ? twv.get(record) : 0);
        rlv.set(record, 0);
        twf.set(record, false);
        twr.set(record, false);
        RecordField field = written.get(record);
        written.set(record, null);
        Demand demand = null;
        if (field == val || step != 0 || (loop.isClosed(record) && val.get(record) != lval.get(record))) {
            double user = val.get(record) + step;
            demand = new Demand(user, scale.toDial(record, user), true);
        } else if (field != null) {
            double dial = field == dval ? dval.get(record) : scale.fromSteps(record, rval.asDouble(record));
            demand = new Demand(scale.toUser(record, dial), dial, false);
        }
        set(record, lval.get(record), dial(record));
        return demand;
    }

    void setDial(DbRecord record, double dial) {
        set(record, scale.toUser(record, dial), dial);
    }

    /** It takes both, as the way through dial coordinates could change the last digit of what a user wrote. */
    void set(DbRecord record, double user, double dial) {
        val.set(record, user);
        dval.set(record, dial);
        rval.set(record, Math.round(scale.toSteps(record, dial)));
        lval.copy(record, val);
        ldvl.copy(record, dval);
        lrvl.copy(record, rval);
    }

    void compare(DbRecord record, double dialPosition) {
        diff.set(record, dial(record) - dialPosition);
        rdif.set(record, Math.round(scale.toSteps(record, diff.get(record))));
    }
}
