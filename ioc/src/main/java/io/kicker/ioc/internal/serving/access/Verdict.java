package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Rights;

/** What the rules allow a caller. */
enum Verdict {
    NONE(Rights.NONE, "no access"),
    READ(Rights.READ, "read"),
    WRITE(Rights.READ_WRITE, "read and write"),
    TRAPPED_WRITE(Rights.READ_WRITE, "read and write, trapped");

    final Rights rights;
    final String words;

    Verdict(Rights rights, String words) {
        this.rights = rights;
        this.words = words;
    }

    static Verdict of(Rights rights, boolean trapsWrites) {
        return switch (rights) {
            case NONE -> NONE;
            case READ -> READ;
            case READ_WRITE -> trapsWrites ? TRAPPED_WRITE : WRITE;
        };
    }
}
