package io.kicker.ioc.internal.record.explain;

import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.link.LinkedPv;
import org.jspecify.annotations.Nullable;

/**
 * A link, from the record that has it to one PV.
 *
 * @param target null if the PV is no field of this database
 */
record Edge(
        DbRecord owner,
        LinkField field,
        LinkedPv pv,
        @Nullable FieldAddress target) {
    LinkField.Role role() {
        return pv.role();
    }

    @Nullable
    DbRecord targetRecord() {
        return target == null ? null : target.record();
    }

    String targetName() {
        return target == null ? pv.spec().pvName() : target.record().name();
    }

    /** Whether a change of the target processes the owner. */
    boolean processesOwner() {
        LinkSpec.Mode mode = pv.spec().mode();
        return role() == LinkField.Role.INPUT
                && (mode == LinkSpec.Mode.CP || (mode == LinkSpec.Mode.CPP && ProcessingGraph.isPassive(owner)));
    }

    boolean processesTarget() {
        if (target == null) {
            return false;
        }
        boolean toProc = target.field() == target.record().type().common().proc;
        boolean passive = ProcessingGraph.isPassive(target.record());
        LinkSpec.Mode mode = pv.spec().mode();
        boolean asClient = mode == LinkSpec.Mode.CA;
        return switch (role()) {
            case INPUT -> passive && mode == LinkSpec.Mode.PP;
            case OUTPUT ->
                toProc || (passive && (asClient ? target.field().is(FieldTrait.PROCESSES) : mode == LinkSpec.Mode.PP));
            case FORWARD -> asClient ? toProc : passive;
        };
    }

    boolean isConnected() {
        return owner.withLock(() -> field.link(owner).isConnected());
    }

    /** Such as {@code a.OUT -> b PP MS}, with the arrow in the direction of the data. */
    @Override
    public String toString() {
        return owner + "." + field + (role() == LinkField.Role.INPUT ? " <- " : " -> ")
                + pv.spec().toText(role());
    }
}
