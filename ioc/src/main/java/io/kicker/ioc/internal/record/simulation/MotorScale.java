package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.pvdata.ScalarType.INT;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.part.Changes;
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
    private final Changes changes;

    MotorScale(Fields fields) {
        dir = fields.menu("DIR", Choices.of("Pos", "Neg"), PROCESSES, PROPERTY);
        off = fields.real("OFF", PROCESSES, PROPERTY);
        mres = fields.real("MRES", PROCESSES);
        urev = fields.real("UREV", PROCESSES);
        srev = fields.integer("SREV", INT, PROCESSES).initially(200);
        hlm = fields.real("HLM", PROCESSES, PROPERTY);
        llm = fields.real("LLM", PROCESSES, PROPERTY);
        dhlm = fields.real("DHLM", PROCESSES, PROPERTY);
        dllm = fields.real("DLLM", PROCESSES, PROPERTY);
        changes = new Changes(fields, List.of(off, mres, urev, hlm, llm, dhlm, dllm));
        List.of(hlm, llm).forEach(limit -> limit.afterPut(this::followUserLimits));
        List.of(dir, off, dhlm, dllm).forEach(field -> field.afterPut(this::followDialLimits));
        List.of(urev, srev).forEach(field -> field.afterPut(this::followRevolution));
        mres.afterPut(this::followResolution);
        fields.onStart(this::start);
    }

    private void start(DbRecord record) {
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

    long toSteps(DbRecord record, double dial) {
        return Math.round(dial / mres.get(record));
    }

    double fromSteps(DbRecord record, long steps) {
        return (double) steps * mres.get(record);
    }

    double unitsPerRevolution(DbRecord record) {
        return Math.abs(urev.get(record));
    }

    /** Changes OFF, so that a dial position has the given user position. */
    void calibrate(DbRecord record, double dial, double user) {
        off.set(record, user - sign(record) * dial);
        followDialLimits(record);
        record.metadataChanged();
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
        changes.post(record);
    }

    private void followDialLimits(DbRecord record) {
        (dir.isSet(record) ? llm : hlm).set(record, toUser(record, dhlm.get(record)));
        (dir.isSet(record) ? hlm : llm).set(record, toUser(record, dllm.get(record)));
        changes.post(record);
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
        changes.post(record);
    }
}
