package io.kicker.ioc.internal.record.overlay;

import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.pvdata.Request.Processing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code sim:FIELD} tag says of its field.
 *
 * @param sources the PVs that it follows, which are the expression's A, B and so on
 * @param expression null if the one source is copied, whatever its type, or if nothing is followed
 * @param lag the time constant, in seconds
 * @param noise the standard deviation
 */
record Rule(
        FieldAddress target,
        @Nullable Sample first,
        List<FieldAddress> sources,
        @Nullable Expression expression,
        double lag,
        double noise) {
    boolean follows() {
        return expression != null || !sources.isEmpty();
    }

    /** Whether the field is one that a device reads into. */
    boolean isReading() {
        LinkField link = target.owner().type().deviceLink();
        return link != null
                && link.name().equals("INP")
                && target.record().driver() != null
                && (isValue(target) || target.field().name().equals("RVAL"));
    }

    /** Writes the field as a client would, whatever DISP says. */
    void put(Sample value) {
        target.record().locked(record -> {
            record.put(target.field(), value);
            if (new FieldWriter(target).processes(Processing.PASSIVE)) {
                record.processWhenFree();
            }
        });
    }

    String name() {
        return nameOf(target);
    }

    static String nameOf(FieldAddress address) {
        return address.owner().name() + (isValue(address) ? "" : "." + address.field());
    }

    static boolean isValue(FieldAddress address) {
        return address.field() == address.owner().type().value();
    }
}
