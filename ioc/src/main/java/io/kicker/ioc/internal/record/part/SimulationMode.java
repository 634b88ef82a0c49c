package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.CommonFields;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.Menus;
import io.kicker.ioc.internal.record.engine.RealField;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;

/** Simulation mode, in which a record uses the link SIOL in place of its device, perhaps at another rate. */
public final class SimulationMode {
    private static final int OFF = 0;
    private static final int RAW = 2;
    private static final Choices WITH_RAW = Choices.of("NO", "YES", "RAW");

    final LinkField siol;

    private final CommonFields common;
    private final LinkField siml;
    private final ChoiceField simm;
    private final ChoiceField sims;
    private final ChoiceField oldsimm;
    private final ChoiceField sscn;
    private final RealField sdly;
    private final int modes;

    SimulationMode(Fields fields, CommonFields common, LinkField.Role role, boolean hasRaw) {
        this.common = common;
        modes = hasRaw ? 3 : 2;
        siol = fields.link("SIOL", role).failsRecord(true);
        siml = fields.input("SIML");
        simm = fields.menu("SIMM", hasRaw ? WITH_RAW : Menus.NO_YES);
        sims = fields.severity("SIMS");
        oldsimm = fields.menu("OLDSIMM", WITH_RAW, READ_ONLY);
        sscn = fields.menu("SSCN", Menus.SCAN);
        sscn.initially(ChoiceField.NONE);
        sdly = fields.real("SDLY").initially(-1);
        simm.beforePut(this::remember);
        simm.afterPut(this::swapScans);
        fields.onStart(record -> {
            remember(record);
            siml.loadConstant(record, simm);
            swapScans(record);
        });
    }

    /** The step before a transfer, which finds out the mode and waits for SDLY. */
    void enter(DbRecord record) {
        if (!siml.ready(record)) {
            return;
        }
        remember(record);
        if (!siml.tryRead(record, simm)) {
            record.raiseWithoutSeverity(Condition.LINK);
        }
        swapScans(record);
        if (simm.get(record) >= modes) {
            record.raise(Condition.SOFT, Severity.INVALID);
            record.control().fail();
        } else if (isOn(record)) {
            record.raise(Condition.SIMM, sims.severity(record));
            if (sdly.get(record) >= 0) {
                record.control().pause(sdly.get(record));
            }
        }
    }

    boolean isUnused(DbRecord record) {
        return !isOn(record) && siml.isConstant(record) && sscn.get(record) == ChoiceField.NONE;
    }

    boolean isOn(DbRecord record) {
        return simm.get(record) != OFF;
    }

    boolean isRaw(DbRecord record) {
        return simm.get(record) == RAW;
    }

    /** With a mode that is none of the choices, nothing is transferred at all. */
    boolean isValid(DbRecord record) {
        return simm.get(record) < modes;
    }

    private void remember(DbRecord record) {
        if (sscn.get(record) != ChoiceField.NONE) {
            oldsimm.copy(record, simm);
        }
    }

    private void swapScans(DbRecord record) {
        long other = sscn.get(record);
        if (other != ChoiceField.NONE && simm.get(record) != oldsimm.get(record)) {
            sscn.copy(record, common.scan);
            common.scan.set(record, other);
            record.engine().scans().updateList(record);
        }
    }
}
