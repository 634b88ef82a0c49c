package io.kicker.drivers.port.internal;

import java.util.List;
import java.util.stream.Stream;

/** Reads the values of {@code asynSetOption}. Each method refuses with an {@link IllegalArgumentException}. */
public final class OptionValues {
    private OptionValues() {}

    public static boolean isYes(String key, String value) {
        return oneOf(key, value, "Y", "N").equals("Y");
    }

    /** The choice that the value is, in whatever case. */
    public static String oneOf(String key, String value, String... choices) {
        return Stream.of(choices)
                .filter(value.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        key + " must be one of " + List.of(choices) + ", not \"" + value + '"'));
    }

    public static double number(String key, String value, int least, int most) {
        double number = value.strip().matches("\\d+\\.?\\d*|\\.\\d+") ? Double.parseDouble(value) : Double.NaN;
        if (!(number >= least && number <= most)) {
            throw new IllegalArgumentException(
                    key + " must be a number from " + least + " to " + most + ", not \"" + value + '"');
        }
        return number;
    }
}
