package io.kicker.ioc.internal.record.engine;

import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.Arrays;

/** The menus that several record types share. */
public final class Menus {
    public static final Choices SEVERITY = namesOf(Severity.values());
    public static final Choices CONDITION = namesOf(Condition.values());
    public static final Choices NO_YES = Choices.of("NO", "YES");
    public static final Choices SCAN = record -> record.engine().scans().menu();

    private Menus() {}

    private static Choices namesOf(Enum<?>[] values) {
        return Choices.of(Arrays.stream(values).map(Enum::name).toArray(String[]::new));
    }
}
