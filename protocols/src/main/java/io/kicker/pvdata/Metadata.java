package io.kicker.pvdata;

import java.util.List;

/**
 * What a screen needs to show a value. It changes seldom, so it travels apart from the value. Make one with {@link
 * #builder}.
 *
 * @param precision the digits to show after the point, or {@link #NO_PRECISION}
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

    public static final Metadata NONE = builder().build();

    public Metadata {
        choices = List.copyOf(choices);
    }

    /** Starts from {@link #NONE}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Reads the fields of a normative type, as far as it has them. A negative precision stands for none. */
    public static Metadata from(Structure value) {
        int precision = (int) number(value, "display.precision", NO_PRECISION);
        return builder()
                .description(text(value, "display.description"))
                .units(text(value, "display.units"))
                .precision(precision < 0 ? NO_PRECISION : precision)
                .form((int) number(value, "display.form.index", 0))
                .display(range(value, "display.limitLow", "display.limitHigh", 0))
                .control(range(value, "control.limitLow", "control.limitHigh", 0))
                .warning(range(value, "valueAlarm.lowWarningLimit", "valueAlarm.highWarningLimit", Double.NaN))
                .alarm(range(value, "valueAlarm.lowAlarmLimit", "valueAlarm.highAlarmLimit", Double.NaN))
                .choices(
                        ScalarType.STRING.array().equals(value.type().find("value.choices"))
                                ? value.getArray("value.choices").toStrings()
                                : List.of())
                .build();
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

    /** Each method sets what its namesake in {@link Metadata} gives. */
    public static final class Builder {
        private String description = "";
        private String units = "";
        private int precision = NO_PRECISION;
        private int form;
        private Range display = Range.ZERO;
        private Range control = Range.ZERO;
        private Range warning = Range.UNSET;
        private Range alarm = Range.UNSET;
        private List<String> choices = List.of();

        private Builder() {}

        public Builder description(String value) {
            description = value;
            return this;
        }

        public Builder units(String value) {
            units = value;
            return this;
        }

        public Builder precision(int value) {
            precision = value;
            return this;
        }

        public Builder form(int value) {
            form = value;
            return this;
        }

        public Builder display(Range value) {
            display = value;
            return this;
        }

        public Builder control(Range value) {
            control = value;
            return this;
        }

        public Builder warning(Range value) {
            warning = value;
            return this;
        }

        public Builder alarm(Range value) {
            alarm = value;
            return this;
        }

        public Builder choices(List<String> value) {
            choices = List.copyOf(value);
            return this;
        }

        public Metadata build() {
            return new Metadata(description, units, precision, form, display, control, warning, alarm, choices);
        }
    }
}
