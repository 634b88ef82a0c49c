package io.kicker.models;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A named input of a model, with the values that make sense for it. By custom its name ends in its unit. */
public final class Parameter {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

    private final String name;
    private final String summary;
    private final @Nullable String fallback;
    private final double min;
    private final double max;
    private final boolean whole;
    private final List<String> choices;

    private Parameter(
            String name,
            String summary,
            @Nullable String fallback,
            double min,
            double max,
            boolean whole,
            List<String> choices) {
        this.name = name;
        this.summary = summary;
        this.min = min;
        this.max = max;
        this.whole = whole;
        this.choices = choices;
        this.fallback = fallback == null ? null : check(fallback);
    }

    public static Parameter number(String name, double fallback, double min, double max, String summary) {
        return new Parameter(name, summary, plain(fallback), min, max, false, List.of());
    }

    /** A number without a default: the model asks {@link Values#number(String, double)} for it. */
    public static Parameter optionalNumber(String name, double min, double max, String summary) {
        return new Parameter(name, summary, null, min, max, false, List.of());
    }

    public static Parameter integer(String name, int fallback, int min, int max, String summary) {
        return new Parameter(name, summary, plain(fallback), min, max, true, List.of());
    }

    /** One of some words, of which the first is the default. */
    public static Parameter choice(String name, List<String> choices, String summary) {
        return new Parameter(name, summary, choices.get(0), 0, 0, false, List.copyOf(choices));
    }

    public static Parameter flag(String name, boolean fallback, String summary) {
        return choice(name, List.of(String.valueOf(fallback), String.valueOf(!fallback)), summary);
    }

    public String name() {
        return name;
    }

    public String summary() {
        return summary;
    }

    /** The value that it has when none is given. */
    public Optional<String> fallback() {
        return Optional.ofNullable(fallback);
    }

    public boolean isNumber() {
        return choices.isEmpty();
    }

    public boolean isInteger() {
        return whole;
    }

    /** The least value of a number. */
    public double min() {
        return min;
    }

    /** The greatest value of a number. */
    public double max() {
        return max;
    }

    /** The valid values, in words. */
    public String range() {
        return isNumber() ? plain(min) + " to " + plain(max) : String.join(" or ", choices);
    }

    /**
     * The usual spelling of a value.
     *
     * @throws IllegalArgumentException if the parameter cannot have that value
     */
    public String check(String text) {
        String given = text.strip();
        if (isNumber()) {
            double value = parse(given);
            if (value >= min && value <= max && (!whole || value == Math.rint(value))) {
                return plain(value);
            }
        }
        for (String choice : choices) {
            // Spreadsheets turn true into TRUE, and 8.0 into 8.
            if (choice.equalsIgnoreCase(given) || parse(choice) == parse(given)) {
                return choice;
            }
        }
        String kind = !isNumber() ? "" : whole ? "a whole number from " : "a number from ";
        throw new IllegalArgumentException(name + " must be " + kind + range() + ", not '" + given + "'");
    }

    private static double parse(String text) {
        boolean decimal = text.length() < 100 && DECIMAL.matcher(text).matches();
        return decimal ? Double.parseDouble(text) : Double.NaN;
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    @Override
    public String toString() {
        return name + " (" + range() + ")";
    }
}
