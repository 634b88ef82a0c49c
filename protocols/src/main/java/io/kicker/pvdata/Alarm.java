package io.kicker.pvdata;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The alarm state of a value.
 *
 * @param message what to tell the operator; the condition's name if there is nothing more to say
 */
public record Alarm(Severity severity, Condition condition, String message) {
    /** The standard {@code alarm_t}. */
    public static final StructureType TYPE = StructureType.builder("alarm_t")
            .add("severity", ScalarType.INT)
            .add("status", ScalarType.INT)
            .add("message", ScalarType.STRING)
            .build();

    private static final Alarm[][] PLAIN = Arrays.stream(Severity.values())
            .map(severity -> Arrays.stream(Condition.values())
                    .map(cause -> new Alarm(severity, cause, cause == Condition.NO_ALARM ? "" : cause.name()))
                    .toArray(Alarm[]::new))
            .toArray(Alarm[][]::new);

    private static final Map<String, Condition> BY_NAME =
            Arrays.stream(Condition.values()).collect(Collectors.toMap(Condition::name, cause -> cause));

    public static final Alarm NONE = of(Severity.NO_ALARM, Condition.NO_ALARM);

    /** An alarm with no message of its own. These are shared, so this allocates nothing. */
    public static Alarm of(Severity severity, Condition condition) {
        return PLAIN[severity.code()][condition.code()];
    }

    /** Reads an {@code alarm_t}. That holds no condition, so it is taken from the message, or else the status. */
    public static Alarm from(Structure alarm) {
        Severity severity = Severity.of((int) alarm.integerOrZero("severity"));
        String message = alarm.has("message") && alarm.get("message") instanceof String text ? text : "";
        Condition named = BY_NAME.get(message);
        if (named != null) {
            return of(severity, named);
        }
        Condition condition = switch ((int) alarm.integerOrZero("status")) {
            case 0 -> severity == Severity.NO_ALARM ? Condition.NO_ALARM : Condition.SOFT;
            case 1 -> Condition.READ;
            case 2 -> Condition.COMM;
            case 4 -> Condition.DISABLE;
            default -> Condition.SOFT;
        };
        return new Alarm(severity, condition, message);
    }

    public Structure toStructure() {
        return TYPE.create(severity.code(), condition.status(), message);
    }
}
