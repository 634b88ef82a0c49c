package io.kicker.ioc.internal.record.part;

import java.util.stream.Stream;

/** The kinds of device support that go through a link. */
public enum SoftChannel {
    /** Transfers VAL. */
    PLAIN("Soft Channel"),
    /** Transfers RVAL. */
    RAW("Raw Soft Channel"),
    /** Transfers VAL, and waits until the other record has finished processing. */
    ASYNC("Async Soft Channel");

    final String dtyp;

    SoftChannel(String dtyp) {
        this.dtyp = dtyp;
    }

    /** Whether a choice of DTYP is one of these. */
    public static boolean includes(String dtyp) {
        return Stream.of(values()).anyMatch(kind -> kind.dtyp.equals(dtyp));
    }
}
