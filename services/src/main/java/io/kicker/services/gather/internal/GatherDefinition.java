package io.kicker.services.gather.internal;

import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import io.kicker.services.gather.shared.GatherNames;
import java.time.Duration;
import java.util.List;

/**
 * What a gather was asked to be.
 *
 * @param mixed whether values keep their own types, and are not all doubles
 * @param fresh whether a get reads its members afresh unless it says otherwise
 * @param rate the most updates a second, unless a monitor says otherwise
 * @param timeout the seconds that a get waits for its members
 * @param putTimeout the seconds that a put waits for its members
 * @param tolerance the most seconds between the time stamps of one pulse; 0 unless it is aligned by time
 */
record GatherDefinition(
        String name,
        List<String> pvs,
        boolean mixed,
        boolean fresh,
        double rate,
        double timeout,
        double putTimeout,
        Alignment alignment,
        double tolerance) {
    static final double HIGHEST_RATE = 1000;
    private static final StructureType SCALARS = extended(NormativeTypes.scalarMultiChannel(ScalarType.DOUBLE));
    private static final StructureType MIXED = extended(NormativeTypes.multiChannel());

    /** A long list takes longer to ask for, however healthy its IOCs are. */
    private static final double SECONDS_PER_MEMBER = 50e-6;

    GatherDefinition {
        GatherNames.requireServable(name);
        if (pvs.isEmpty()) {
            throw new IllegalArgumentException("a gather needs at least one member");
        }
        pvs = pvs.stream().map(GatherNames::requireMember).toList();
        period(rate);
        requireWithin("timeout", timeout, 0.001, 3600);
        requireWithin("putTimeout", putTimeout, 0.001, 86_400);
        requireWithin("tolerance", tolerance, 0, 3600);
    }

    private static StructureType extended(StructureType normative) {
        return normative.toBuilder()
                .add("display", Units.TYPE)
                .add("timeSpread", ScalarType.DOUBLE)
                .add("spread", ScalarType.DOUBLE.array())
                .build();
    }

    boolean isAligned() {
        return alignment != Alignment.NONE;
    }

    /** The nanoseconds between updates at a rate. */
    static long period(double rate) {
        requireWithin("rate", rate, 0.001, HIGHEST_RATE);
        return (long) (1e9 / rate);
    }

    static void requireWithin(String what, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(what + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    StructureType type() {
        return mixed ? MIXED : SCALARS;
    }

    String typeName() {
        return mixed ? "any" : "double";
    }

    Duration readLimit() {
        return allowing(timeout);
    }

    Duration writeLimit() {
        return allowing(putTimeout);
    }

    /** Time for a search, and for the retries of a lost one. */
    Duration connectLimit() {
        return allowing(timeout + 1);
    }

    private Duration allowing(double seconds) {
        return Duration.ofNanos((long) (1e9 * (seconds + SECONDS_PER_MEMBER * pvs.size())));
    }
}
