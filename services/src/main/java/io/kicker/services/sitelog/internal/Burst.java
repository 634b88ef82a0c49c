package io.kicker.services.sitelog.internal;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.TrappedPut;
import io.kicker.pvdata.ScalarType;

/**
 * One client's puts to one field, which followed each other closely and are logged as one.
 *
 * @param before the value before the first
 * @param more how many came after the first
 */
record Burst(Sample before, TrappedPut last, int more, Sample least, Sample most) {
    Burst(TrappedPut put) {
        this(put.before(), put, 0, put.after(), put.after());
    }

    /** Another user's put never joins, so that none is logged under the wrong name. */
    boolean continuesWith(TrappedPut put) {
        return put.field().equals(last.field()) && put.caller().equals(last.caller());
    }

    Burst with(TrappedPut put) {
        Sample value = put.after();
        boolean comparable = isNumber(value) && isNumber(least) && isNumber(most);
        return new Burst(
                before,
                put,
                more + 1,
                comparable && value.getDouble() < least.getDouble() ? value : least,
                comparable && value.getDouble() > most.getDouble() ? value : most);
    }

    boolean hasRange() {
        return more > 0 && isNumber(last.after());
    }

    /** Whether it is a single put of the value that was there already. */
    boolean changesNothing() {
        return more == 0 && before.value().equals(last.after().value());
    }

    private static boolean isNumber(Sample value) {
        return !value.isArray() && value.type() != ScalarType.STRING;
    }
}
