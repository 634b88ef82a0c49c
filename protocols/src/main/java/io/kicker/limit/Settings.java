package io.kicker.limit;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code EPICS_*} and {@code KICKER_*} variables say for one IOC, server or client. It is immutable. An empty
 * variable counts as unset, and a bad value is an {@link IllegalArgumentException} that names its variable.
 *
 * <p>Each read is a look-up by name, so code that runs for every message keeps the value in a field.
 */
public final class Settings {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}) ?(?:([KMG])(?:I?B)?)?");
    private static final int HIGHEST_PORT = 65_535;
    private static final double MOST_SECONDS = 1e9;

    /** Made at its first use, since a static initializer would hide the error of a bad variable. */
    private static volatile @Nullable Settings process;

    private final Map<String, String> variables = new HashMap<>();
    private final Map<String, Long> amounts = new HashMap<>();

    private Settings(Map<String, String> given) {
        System.getenv().forEach((name, text) -> {
            if ((name.startsWith(Limit.PREFIX) || name.startsWith("KICKER_")) && !text.isBlank()) {
                variables.put(name, text);
            }
        });
        given.forEach((name, text) -> {
            if (covers(name) && !text.isBlank()) {
                variables.put(name, text);
            }
        });
        // Now, so that a start fails, and not the limit's first use.
        variables.forEach((name, text) -> {
            if (name.startsWith(Limit.PREFIX)) {
                amounts.put(name, parseAmount(name, text));
            }
        });
    }

    /** The given variables. The limits and {@code KICKER_*} variables that they leave unset are the process's. */
    public static Settings of(Map<String, String> variables) {
        return new Settings(variables);
    }

    /** For work that belongs to no IOC, server or client. */
    public static Settings ofProcess() {
        Settings known = process;
        if (known == null) {
            known = of(System.getenv());
            process = known;
        }
        return known;
    }

    /** Whether a variable of this name is a setting. */
    public static boolean covers(String name) {
        return name.startsWith("EPICS_") || name.startsWith("KICKER_");
    }

    /** The most that is accepted. */
    public int get(Limit limit) {
        return (int) Math.min(getLong(limit), Integer.MAX_VALUE);
    }

    /** As {@link #get}, for a limit whose ceiling is above an {@code int}. */
    public long getLong(Limit limit) {
        Long amount = amounts.get(limit.variable());
        if (amount != null && amount > limit.ceiling()) {
            throw bad(limit.variable(), "a whole number from 1 to " + grouped(limit.ceiling()), null);
        }
        return amount == null ? limit.standard() : amount;
    }

    /** For errors: {@code 1,000 bytes (EPICS_KICKER_MAX_NAME_BYTES)}. */
    public String describe(Limit limit, String unit) {
        return grouped(getLong(limit)) + " " + unit + " (" + limit.variable() + ")";
    }

    /**
     * Refuses an amount that is over a limit.
     *
     * @throws IllegalArgumentException with the complaint, followed by what {@link #describe} gives
     */
    public void check(Limit limit, long amount, String complaint, String unit) {
        if (amount > getLong(limit)) {
            throw new IllegalArgumentException(complaint + " " + describe(limit, unit));
        }
    }

    /** A variable as it is written; empty if it is unset. */
    public String text(String name) {
        return variables.getOrDefault(name, "");
    }

    public int port(int otherwise, String... names) {
        return read(otherwise, "a port from 0 to " + HIGHEST_PORT, text -> parseNumber(text, 0, HIGHEST_PORT), names);
    }

    public int number(int otherwise, int most, String... names) {
        return read(otherwise, "a whole number from 1 to " + most, text -> parseNumber(text, 1, most), names);
    }

    public boolean flag(boolean otherwise, String... names) {
        return read(otherwise, "YES or NO", Settings::parseFlag, names);
    }

    public Duration seconds(Duration otherwise, String... names) {
        return read(otherwise, "a positive number of seconds", Settings::parseSeconds, names);
    }

    /**
     * Reads the first of some variables that is set.
     *
     * @param expected what the error says that it must be
     * @param parser refuses a text with an {@link IllegalArgumentException}
     */
    public <T> T read(T otherwise, String expected, Function<String, T> parser, String... names) {
        for (String name : names) {
            if (variables.containsKey(name)) {
                try {
                    return parser.apply(text(name).strip());
                } catch (IllegalArgumentException e) {
                    throw bad(name, expected, e);
                }
            }
        }
        return otherwise;
    }

    private long parseAmount(String name, String text) {
        Matcher amount = AMOUNT.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (amount.matches()) {
            long number = Long.parseLong(amount.group(1));
            int shift = amount.group(2) == null ? 0 : 10 * " KMG".indexOf(amount.group(2));
            if (number >= 1 && number <= Long.MAX_VALUE >> shift) {
                return number << shift;
            }
        }
        throw bad(name, "a positive whole number, which may end in K, M or G", null);
    }

    private static int parseNumber(String text, int least, int most) {
        int value = Integer.parseInt(text);
        if (value < least || value > most) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    private static boolean parseFlag(String text) {
        return switch (text.toUpperCase(Locale.ROOT)) {
            case "YES", "TRUE", "1" -> true;
            case "NO", "FALSE", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static Duration parseSeconds(String text) {
        double seconds = Double.parseDouble(text);
        if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
            throw new IllegalArgumentException();
        }
        return Duration.ofNanos((long) (seconds * 1e9));
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private IllegalArgumentException bad(String name, String expected, @Nullable Throwable cause) {
        return new IllegalArgumentException(name + " is \"" + text(name) + "\", but must be " + expected, cause);
    }
}
