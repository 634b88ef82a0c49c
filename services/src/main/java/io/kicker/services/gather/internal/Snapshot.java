package io.kicker.services.gather.internal;

import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.LONG;
import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.channel.Failure;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.AnyType;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import io.kicker.services.gather.shared.ExactValues;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The members' values at one time, collected column by column. Each member is set once. */
final class Snapshot {
    static final Alarm DISCONNECTED = new Alarm(Severity.INVALID, Condition.COMM, "disconnected");
    static final Alarm NO_ANSWER = new Alarm(Severity.INVALID, Condition.TIMEOUT, "no answer in time");
    static final Alarm UNREADABLE = new Alarm(Severity.INVALID, Condition.READ_ACCESS, "no read access");
    static final Alarm PRIVATE = new Alarm(
            Severity.INVALID, Condition.READ_ACCESS, "you are on another host, and no --gather-read covers it");
    private static final Alarm READ_FAILED = new Alarm(Severity.INVALID, Condition.READ, "the read failed");
    static final Alarm NOT_A_NUMBER = new Alarm(Severity.INVALID, Condition.SOFT, "not a number; use type=any");

    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private final GatherDefinition definition;
    private final BitSet withheld = new BitSet(0);
    private final Array names;
    private final double[] numbers;
    private final Any[] values;
    private final int[] severity;
    private final int[] status;
    private final String[] message;
    private final long[] seconds;
    private final int[] nanoseconds;
    private final int[] userTag;
    private final boolean[] connected;
    private Alarm worst = Alarm.NONE;
    private int worstMember;
    private double[] spreads = {};
    private @Nullable Units units;
    private @Nullable MemberReading earliest;
    private long latestNanos = Long.MIN_VALUE;
    private boolean onePulse;

    Snapshot(GatherDefinition definition, Array names) {
        this.definition = definition;
        this.names = names;
        int size = names.length();
        numbers = new double[definition.mixed() ? 0 : size];
        values = new Any[definition.mixed() ? size : 0];
        severity = new int[size];
        status = new int[size];
        message = new String[size];
        seconds = new long[size];
        nanoseconds = new int[size];
        userTag = new int[size];
        connected = new boolean[size];
    }

    static Alarm alarmFor(Failure failure) {
        return switch (failure.kind()) {
            case NOT_CONNECTED, DISCONNECTED, CLOSED -> DISCONNECTED;
            case TIMEOUT -> NO_ANSWER;
            case DENIED -> UNREADABLE;
            case REFUSED, PARTIAL, INVALID -> READ_FAILED;
        };
    }

    void set(int member, MemberReading reading) {
        if (withheld.get(member)) {
            return;
        }
        Alarm alarm = reading.alarm();
        connected[member] = true;
        seconds[member] = Math.floorDiv(reading.epochNanos(), NANOS_PER_SECOND);
        nanoseconds[member] = Math.floorMod(reading.epochNanos(), NANOS_PER_SECOND);
        userTag[member] = reading.userTag();
        units = units == null ? reading.units() : units.inCommonWith(reading.units());
        if (reading.hasTime()) {
            earliest = earliest == null || reading.epochNanos() < earliest.epochNanos() ? reading : earliest;
            latestNanos = Math.max(latestNanos, reading.epochNanos());
        }
        if (definition.mixed()) {
            values[member] = Any.of(reading.value());
            setAlarm(member, alarm);
            return;
        }
        try {
            numbers[member] = reading.number();
            setAlarm(member, alarm);
            if (alarm.message().isEmpty() && !ExactValues.fitsDouble(reading.scalar())) {
                message[member] = "cannot be put back; use type=any";
            }
        } catch (IllegalArgumentException e) {
            numbers[member] = Double.NaN;
            setAlarm(member, NOT_A_NUMBER);
        }
    }

    /** Says that each value is a mean. Its spread is NaN until it is set. */
    void expectSpreads() {
        spreads = new double[names.length()];
        Arrays.fill(spreads, Double.NaN);
    }

    void setSpread(int member, double spread) {
        if (!withheld.get(member)) {
            spreads[member] = spread;
        }
    }

    /** Gives the whole the time and the tag of its earliest reading. */
    void stampAsPulse() {
        onePulse = true;
    }

    /** Has a member show as missing for this reason, whatever it is then given. */
    void withhold(int member, Alarm reason) {
        setMissing(member, reason);
        withheld.set(member);
    }

    /** A member that gave no value. It has no time either, so that it cannot pass for a reading. */
    void setMissing(int member, Alarm reason) {
        if (withheld.get(member)) {
            return;
        }
        if (definition.mixed()) {
            values[member] = Any.EMPTY;
        } else {
            numbers[member] = Double.NaN;
        }
        setAlarm(member, reason);
    }

    private void setAlarm(int member, Alarm alarm) {
        severity[member] = alarm.severity().code();
        status[member] = alarm.condition().status();
        message[member] = alarm.message();
        if (alarm.severity().exceeds(worst.severity())) {
            worst = alarm;
            worstMember = member;
        }
    }

    /** The gather's value. Its alarm is that of its worst member, which the message names. */
    Structure toStructure(long epochNanos) {
        Alarm overall = worst.equals(Alarm.NONE)
                ? worst
                : new Alarm(worst.severity(), worst.condition(), names.getString(worstMember) + ": " + worst.message());
        Structure stamp = onePulse && earliest != null
                ? stamp(earliest.epochNanos()).with("userTag", earliest.userTag())
                : stamp(epochNanos);
        return definition
                .type()
                .create(
                        definition.mixed() ? Array.of(AnyType.ANY, Arrays.asList(values)) : Array.wrap(DOUBLE, numbers),
                        names,
                        definition.name(),
                        overall.toStructure(),
                        stamp,
                        Array.wrap(INT, severity),
                        Array.wrap(INT, status),
                        Array.wrap(STRING, message),
                        Array.wrap(LONG, seconds),
                        Array.wrap(INT, nanoseconds),
                        Array.wrap(INT, userTag),
                        Array.wrap(BOOLEAN, connected),
                        (units == null ? Units.NONE : units).toStructure(),
                        earliest == null ? 0.0 : (latestNanos - earliest.epochNanos()) / 1e9,
                        Array.wrap(DOUBLE, spreads));
    }

    private static Structure stamp(long epochNanos) {
        return TimeStamps.toStructure(Instant.EPOCH.plusNanos(epochNanos));
    }
}
