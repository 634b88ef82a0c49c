package io.kicker.ioc.internal.serving.access;

import java.util.OptionalDouble;

/** What was last heard of a PV that rules calculate with. The {@link VerdictCache}'s lock guards it. */
final class AccessInput {
    double value;

    /** False while the PV is disconnected, unreadable, no number, or in an INVALID alarm. */
    boolean good;

    OptionalDouble reading() {
        return good ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
