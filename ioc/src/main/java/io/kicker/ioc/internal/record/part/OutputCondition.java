package io.kicker.ioc.internal.record.part;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import java.util.List;
import java.util.stream.Stream;

/** OOPT: for which values, or changes of value, an output is written. */
public final class OutputCondition {
    private static final List<String> CHOICES = List.of(
            "Every Time", "On Change", "When Zero", "When Non-zero", "Transition To Zero", "Transition To Non-zero");

    private final ChoiceField oopt;

    /** Under any further choice, nothing is written. */
    public OutputCondition(Fields fields, String... further) {
        oopt = fields.menu(
                "OOPT",
                Choices.of(Stream.concat(CHOICES.stream(), Stream.of(further)).toArray(String[]::new)));
    }

    /** Whether to write. It is for the record to say whether it counts the two values as {@code changed}. */
    public boolean holds(DbRecord record, double previous, double present, boolean changed) {
        return switch (oopt.getInt(record)) {
            case 0 -> true;
            case 1 -> changed;
            case 2 -> present == 0;
            case 3 -> present != 0;
            case 4 -> present == 0 && previous != 0;
            case 5 -> present != 0 && previous == 0;
            default -> false;
        };
    }
}
