package io.kicker.pvdata;

import java.util.List;

/**
 * What a screen needs to show a value. It changes seldom, so it travels apart from the value.
 *
 * @param form the position of the preferred notation in {@link #FORMS}
 * @param display the range of a plot or gauge
 * @param control the range of a slider
 * @param warning the LOW and HIGH limits; NaN where there is none
 * @param alarm the LOLO and HIHI limits; NaN where there is none
 * @param choices the labels of an enumeration
 */
public record Metadata(
        String description,
        String units,
        int precision,
        int form,
        Range display,
        Range control,
        Range warning,
        Range alarm,
        List<String> choices) {
    public static final List<String> FORMS =
            List.of("Default", "String", "Binary", "Decimal", "Hex", "Exponential", "Engineering");

    /** The precision of a value that states none. */
    public static final int NO_PRECISION = Integer.MIN_VALUE;

    public static final Metadata NONE =
            new Metadata("", "", NO_PRECISION, 0, Range.ZERO, Range.ZERO, Range.UNSET, Range.UNSET, List.of());

    public Metadata {
        choices = List.copyOf(choices);
    }

    /** Reads the fields of a normative type, as far as it has them. */
    public static Metadata from(Structure value) {
        return new Metadata(
                text(value, "display.description"),
                text(value, "display.units"),
                (int) number(value, "display.precision", NO_PRECISION),
                (int) number(value, "display.form.index", 0),
                range(value, "display.limitLow", "display.limitHigh", 0),
                range(value, "control.limitLow", "control.limitHigh", 0),
                range(value, "valueAlarm.lowWarningLimit", "valueAlarm.highWarningLimit", Double.NaN),
                range(value, "valueAlarm.lowAlarmLimit", "valueAlarm.highAlarmLimit", Double.NaN),
                ScalarType.STRING.array().equals(value.type().find("value.choices"))
                        ? value.getArray("value.choices").toStrings()
                        : List.of());
    }

    private static String text(Structure value, String path) {
        return value.type().find(path) instanceof ScalarType ? value.getString(path) : "";
    }

    private static double number(Structure value, String path, double otherwise) {
        return value.has(path) && value.get(path) instanceof Number number ? number.doubleValue() : otherwise;
    }

    private static Range range(Structure value, String low, String high, double otherwise) {
        return new Range(number(value, low, otherwise), number(value, high, otherwise));
    }

    /** A lower and an upper limit. */
    public record Range(double low, double high) {
        public static final Range ZERO = new Range(0, 0);
        public static final Range UNSET = new Range(Double.NaN, Double.NaN);
    }
}
