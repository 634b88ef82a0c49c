package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.Location;
import org.jspecify.annotations.Nullable;

/** A format converter with its flags, such as {@code %(HOPR)7.4f}. It is immutable. */
public final class Format implements Part {
    private final String text;
    private final Location location;
    private final @Nullable String redirection;
    private final FormatSpec spec;
    private final Converter converter;

    Format(String text, Location location, @Nullable String redirection, FormatSpec spec, Converter converter) {
        this.text = text;
        this.location = location;
        this.redirection = redirection;
        this.spec = spec;
        this.converter = converter;
    }

    @Override
    public Location location() {
        return location;
    }

    public ValueType type() {
        return converter.type();
    }

    /** The {@code FIELD}, {@code record} or {@code record.FIELD} that it uses, or null for the record's own value. */
    public @Nullable String redirection() {
        return redirection;
    }

    /** Whether it has the {@code *} flag, so that what it scans goes nowhere. */
    public boolean skips() {
        return spec.has('*');
    }

    /** Whether it has the {@code =} flag, so that input must equal the current value as {@link #print} gives it. */
    public boolean compares() {
        return spec.has('=');
    }

    /** Whether white space before its value makes no difference in input. */
    public boolean skipsSpace() {
        return spec.width() == 0 && !spec.has(' ') && !compares() && "feEgGdiuoxXsbm".indexOf(spec.letter()) >= 0;
    }

    /** A value that it can print, for a simulation that has no other. */
    public FormatValue sample() {
        return converter.sample();
    }

    /** What would have matched. */
    public String expected() {
        return converter.expected() + " (" + text + ")";
    }

    /**
     * Prints one value, as an {@code out} command does.
     *
     * @throws FormatException if the format has no way to show it
     */
    public String print(FormatValue value) {
        return converter.print(value);
    }

    /** Scans one value, as an {@code in} command does. If there is none, gives null and leaves the position. */
    public @Nullable FormatValue scan(Input in) {
        int start = in.position();
        FormatValue value = converter.scan(in);
        if (value == null) {
            in.moveTo(start);
            value = spec.has('?') ? type().zero() : null;
        }
        // StreamDevice does not hold a skipped value to its width.
        if (spec.has('!') && !skips() && in.position() - start != spec.width()) {
            in.moveTo(start);
            return null;
        }
        return value;
    }

    /**
     * The inverse of {@link #scan}.
     *
     * @param followed whether more of the reply comes after it
     * @throws FormatException if no input would give that value
     */
    public String printReply(FormatValue value, boolean followed) {
        return compares() ? print(value) : converter.printReply(value, followed || spec.has('!'));
    }

    /** The inverse of {@link #print}: a value that it prints as exactly these bytes, or null. */
    public @Nullable FormatValue scanRequest(String printed) {
        try {
            FormatValue guess = converter.scanRequest(printed);
            return guess != null && print(guess).equals(printed) ? guess : null;
        } catch (FormatException notPrintable) {
            return null;
        }
    }

    /** As it was written, without the redirection. */
    @Override
    public String toString() {
        return text;
    }
}
