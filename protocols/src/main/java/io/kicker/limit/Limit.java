package io.kicker.limit;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The most that Kicker accepts of something, and the environment variable that changes it. It is immutable. Declare
 * each as a constant beside the code that enforces it, and give it a row in {@code docs/limits.md}.
 *
 * <pre>{@code
 * private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_MACRO_DEPTH", 100, 1000);
 *
 * if (depth > DEPTH.value()) {
 *     throw new MacroException("macros nest deeper than " + DEPTH); // ... than 100 (EPICS_KICKER_MAX_MACRO_DEPTH)
 * }
 * }</pre>
 *
 * A constant follows the process's environment. {@link #in} gives one server or IOC a value of its own.
 */
public final class Limit {
    /** The longest array that every JVM can make. */
    public static final int LONGEST_ARRAY = Integer.MAX_VALUE - 64;

    private static final String PREFIX = "EPICS_KICKER_MAX_";
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}) ?(?:([KMG])(?:I?B)?)?");
    private static final long BAD = -1;

    private final String variable;
    private final long standard;
    private final long ceiling;
    private final int heapDivisor;
    private final @Nullable String setting;
    private final long value;

    private Limit(String variable, long standard, long ceiling, int heapDivisor, @Nullable String setting) {
        if (!variable.startsWith(PREFIX) || standard > ceiling) {
            throw new IllegalArgumentException(variable + " must start with " + PREFIX + " and be within its ceiling");
        }
        this.variable = variable;
        this.standard = standard;
        this.ceiling = ceiling;
        this.heapDivisor = heapDivisor;
        this.setting = setting;
        value = setting == null || setting.isBlank() ? standard : parse(setting, ceiling);
    }

    /** A limit that may be raised as far as an {@code int} goes. */
    public static Limit of(String variable, int standard) {
        return of(variable, standard, LONGEST_ARRAY);
    }

    /** A limit with a ceiling, above which the code that it guards is not safe, as with the depth of a recursion. */
    public static Limit of(String variable, long standard, long ceiling) {
        return new Limit(variable, standard, ceiling, 0, System.getenv(variable));
    }

    /** A limit whose default is the size of the heap, divided by a number. */
    public static Limit ofHeap(String variable, int divisor, long ceiling) {
        long share = Math.min(ceiling, Runtime.getRuntime().maxMemory() / divisor);
        return new Limit(variable, share, ceiling, divisor, System.getenv(variable));
    }

    /** Refuses a limit's variable that is not an amount, so that a start fails, and not the limit's first use. */
    public static void checkAll(Map<String, String> variables) {
        variables.forEach((name, text) -> {
            if (name.startsWith(PREFIX) && !text.isBlank() && parse(text, Long.MAX_VALUE) == BAD) {
                throw badSetting(name, text, "a positive whole number");
            }
        });
    }

    /** This limit as the given variables set it, or as it is if they do not. */
    public Limit in(Map<String, String> variables) {
        String text = variables.get(variable);
        return text == null || text.isBlank() ? this : new Limit(variable, standard, ceiling, heapDivisor, text);
    }

    /**
     * The most that is accepted. Do not call it in a static initializer, which would hide the error.
     *
     * @throws IllegalArgumentException if the variable has a bad value
     */
    public int value() {
        return (int) Math.min(longValue(), Integer.MAX_VALUE);
    }

    /** As {@link #value}, for a limit whose ceiling is above an {@code int}. */
    public long longValue() {
        if (value == BAD) {
            throw badSetting(variable, String.valueOf(setting), "a whole number from 1 to " + grouped(ceiling));
        }
        return value;
    }

    /** Whether no variable has set it. */
    public boolean isDefault() {
        return setting == null || setting.isBlank();
    }

    public String variable() {
        return variable;
    }

    /** The default as the manual gives it: {@code 1,000}, {@code 16 MiB} or {@code heap / 4}. */
    public String describeDefault() {
        if (heapDivisor != 0) {
            return "heap / " + grouped(heapDivisor);
        }
        for (int shift = 30; shift > 0 && variable.endsWith("_BYTES"); shift -= 10) {
            if (standard % (1L << shift) == 0) {
                return grouped(standard >> shift) + " " + " KMG".charAt(shift / 10) + "iB";
            }
        }
        return grouped(standard);
    }

    /** For errors: {@code 1,000 bytes (EPICS_KICKER_MAX_NAME_BYTES)}. */
    public String describe(String unit) {
        return grouped(longValue()) + " " + unit + " (" + variable + ")";
    }

    /** For errors: {@code 100 (EPICS_KICKER_MAX_MACRO_DEPTH)}. */
    @Override
    public String toString() {
        return (value == BAD ? String.valueOf(setting) : grouped(value)) + " (" + variable + ")";
    }

    private static long parse(String text, long ceiling) {
        Matcher amount = AMOUNT.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!amount.matches()) {
            return BAD;
        }
        long number = Long.parseLong(amount.group(1));
        int shift = amount.group(2) == null ? 0 : 10 * " KMG".indexOf(amount.group(2));
        return number < 1 || number > ceiling >> shift ? BAD : number << shift;
    }

    private static IllegalArgumentException badSetting(String variable, String text, String expected) {
        return new IllegalArgumentException(
                variable + " is \"" + text + "\", but must be " + expected + ", which may end in K, M or G");
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
