package io.kicker.ioc.internal.record.motor;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.INT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Metadata.Range;
import java.util.List;

/** A motor's three coordinates, user = ±dial + OFF and dial = steps × MRES, with its soft limits in the first two. */
final class MotorScale {
    private final ChoiceField dir;
    private final RealField off;
    private final RealField mres;
    private final RealField urev;
    private final IntField srev;
    private final RealField hlm;
    private final RealField llm;
    private final RealField dhlm;
    private final RealField dllm;
    private final RealField rhlm;
    private final RealField rllm;

    /** Set while nobody has given a resolution. Steps of a whole unit would swallow most moves. */
    private final IntField stepless;

    MotorScale(Fields fields) {
        dir = fields.menu("DIR", Choices.of("Pos", "Neg"), PROCESSES, PROPERTY);
        off = fields.real("OFF", PROCESSES, OPERATOR, PROPERTY);
        mres = fields.real("MRES", PROCESSES);
        urev = fields.real("UREV", PROCESSES);
        srev = fields.integer("SREV", INT, PROCESSES).initially(200);
        hlm = fields.real("HLM", PROCESSES, PROPERTY);
        llm = fields.real("LLM", PROCESSES, PROPERTY);
        dhlm = fields.real("DHLM", PROCESSES, PROPERTY);
        dllm = fields.real("DLLM", PROCESSES, PROPERTY);
        rhlm = fields.real("RHLM", READ_ONLY);
        rllm = fields.real("RLLM", READ_ONLY);
        stepless = fields.hidden(BOOLEAN);
        List.of(mres, urev).forEach(field -> field.afterPut(record -> stepless.set(record, false)));
        List.of(hlm, llm).forEach(limit -> limit.afterPut(this::followUserLimits));
        List.of(dir, off, dhlm, dllm).forEach(field -> field.afterPut(this::followDialLimits));
        List.of(urev, srev).forEach(field -> field.afterPut(this::followRevolution));
        mres.afterPut(this::followResolution);
        fields.onStart(this::start);
    }

    private void start(DbRecord record) {
        stepless.set(record, mres.get(record) == 0 && urev.get(record) == 0);
        followRevolution(record);
        if (!hasLimits(record) && (hlm.get(record) != 0 || llm.get(record) != 0)) {
            followUserLimits(record);
        } else {
            followDialLimits(record);
        }
    }

    /** The fields that change how dial coordinates appear to users. */
    List<RecordField> calibration() {
        return List.of(dir, off, mres, urev, srev);
    }

    /** The fields that change the size of a step. */
    List<RecordField> resolution() {
        return List.of(mres, urev, srev);
    }

    /** The soft limits of a field in user coordinates, or else in dial coordinates. */
    Range limits(DbRecord record, RecordField field) {
        if (!hasLimits(record)) {
            return Range.ZERO;
        }
        return field.is(ON_SCALE)
                ? new Range(llm.get(record), hlm.get(record))
                : new Range(dllm.get(record), dhlm.get(record));
    }

    /** 1 if user coordinates rise with dial coordinates, and else -1. */
    int sign(DbRecord record) {
        return dir.isSet(record) ? -1 : 1;
    }

    double toUser(DbRecord record, double dial) {
        return sign(record) * dial + off.get(record);
    }

    double toDial(DbRecord record, double user) {
        // Adding zero turns -0 into 0.
        return sign(record) * (user - off.get(record)) + 0.0;
    }

    /** 1 if user coordinates rise with steps, and else -1. */
    double rawSign(DbRecord record) {
        return sign(record) * Math.signum(mres.get(record));
    }

    double toSteps(DbRecord record, double dial) {
        return dial / mres.get(record);
    }

    double whole(DbRecord record, double steps) {
        return stepless.isSet(record) ? steps : Math.rint(steps);
    }

    double fromSteps(DbRecord record, double steps) {
        return steps * mres.get(record) + 0.0;
    }

    double unitsPerRevolution(DbRecord record) {
        return Math.abs(urev.get(record));
    }

    /** Changes OFF, so that a dial position has the given user position. */
    void calibrate(DbRecord record, double dial, double user) {
        off.set(record, user - sign(record) * dial);
        followDialLimits(record);
    }

    /** A motor that is outside its limits may move back towards them. */
    boolean permits(DbRecord record, double from, double to) {
        // A limit that has been through user coordinates and back may be off by a rounding error.
        double slack = Math.abs(mres.get(record)) * 1e-6;
        return !hasLimits(record)
                || (to <= Math.max(from, dhlm.get(record)) + slack && to >= Math.min(from, dllm.get(record)) - slack);
    }

    /** The furthest that a motor may go from a dial position, up or down. */
    double end(DbRecord record, double from, boolean up) {
        if (!hasLimits(record)) {
            return up ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        return up ? Math.max(from, dhlm.get(record)) : Math.min(from, dllm.get(record));
    }

    private boolean hasLimits(DbRecord record) {
        return dhlm.get(record) != 0 || dllm.get(record) != 0;
    }

    private void followUserLimits(DbRecord record) {
        (dir.isSet(record) ? dllm : dhlm).set(record, toDial(record, hlm.get(record)));
        (dir.isSet(record) ? dhlm : dllm).set(record, toDial(record, llm.get(record)));
        limitsChanged(record);
    }

    private void followDialLimits(DbRecord record) {
        (dir.isSet(record) ? llm : hlm).set(record, toUser(record, dhlm.get(record)));
        (dir.isSet(record) ? hlm : llm).set(record, toUser(record, dllm.get(record)));
        limitsChanged(record);
    }

    private void followRevolution(DbRecord record) {
        srev.set(record, Math.max(1, srev.get(record)));
        if (urev.get(record) != 0) {
            mres.set(record, urev.get(record) / srev.asDouble(record));
        }
        followResolution(record);
    }

    private void followResolution(DbRecord record) {
        if (mres.get(record) == 0 || !Double.isFinite(mres.get(record))) {
            mres.set(record, 1);
        }
        urev.set(record, mres.get(record) * srev.asDouble(record));
        limitsChanged(record);
    }

    private void limitsChanged(DbRecord record) {
        rhlm.set(record, toSteps(record, (mres.get(record) > 0 ? dhlm : dllm).get(record)));
        rllm.set(record, toSteps(record, (mres.get(record) > 0 ? dllm : dhlm).get(record)));
        record.metadataChanged();
        record.post(null, Events.PROPERTY);
    }
}
