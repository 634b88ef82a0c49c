package io.kicker.services.gather.internal;

import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.text.Printable;
import java.util.Locale;

/** What tells a gather that readings belong to one pulse. */
enum Alignment {
    NONE,
    TIME,
    TAG;

    private static final Alarm NO_TIME = new Alarm(Severity.INVALID, Condition.UDF, "it has no time stamp");
    private static final Alarm NO_TAG =
            new Alarm(Severity.INVALID, Condition.UDF, "it has no userTag; Channel Access carries none");

    static Alignment parse(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "none" -> NONE;
            case "time" -> TIME;
            case "tag", "usertag" -> TAG;
            default -> throw new IllegalArgumentException("align is time, tag or none, not " + Printable.quote(text));
        };
    }

    /** Readings that nobody tagged all have the tag 0, and would pass for one pulse. */
    boolean hasKey(MemberReading reading) {
        return this == TAG ? reading.userTag() != 0 : reading.hasTime();
    }

    long key(MemberReading reading) {
        return this == TAG ? reading.userTag() : reading.epochNanos();
    }

    Alarm alarmWithoutKey() {
        return this == TAG ? NO_TAG : NO_TIME;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
