package io.kicker.ioc.internal.record.synapps.expression;

import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A number or a string. Either can be taken for the other. */
public final class CalcValue {
    /** The decimals with which a number turns into a string inside an expression. */
    static final int DECIMALS = 8;

    static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?");
    private static final Pattern HEXADECIMAL = Pattern.compile("[+-]?0[xX]\\p{XDigit}+");

    private final double number;
    private final @Nullable String text;

    private CalcValue(double number, @Nullable String text) {
        this.number = number;
        this.text = text;
    }

    public static CalcValue of(double number) {
        return new CalcValue(number, null);
    }

    /** The string is cut to what a field holds. */
    public static CalcValue of(String text) {
        return new CalcValue(0, EpicsStrings.clip(text, EpicsStrings.SHORT));
    }

    public boolean isText() {
        return text != null;
    }

    /** Of a string, the number that it starts with, or else 0. */
    public double number() {
        if (text == null) {
            return number;
        }
        Matcher hexadecimal = HEXADECIMAL.matcher(text.strip());
        if (hexadecimal.lookingAt()) {
            return Double.parseDouble(hexadecimal.group() + "p0");
        }
        Matcher decimal = DECIMAL.matcher(text.strip());
        return decimal.lookingAt() ? Double.parseDouble(decimal.group()) : 0;
    }

    /** Of a string, the first number anywhere in it, or else 0. */
    double firstNumber() {
        if (text == null) {
            return number;
        }
        Matcher found = DECIMAL.matcher(text);
        return found.find() ? of(text.substring(found.start())).number() : 0;
    }

    String text() {
        return text(DECIMALS);
    }

    public String text(int decimals) {
        return text == null ? Conversions.format(number, decimals) : text;
    }
}
