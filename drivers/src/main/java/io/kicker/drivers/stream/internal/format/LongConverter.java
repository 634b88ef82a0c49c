package io.kicker.drivers.stream.internal.format;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code %d %i %u %o %x %X}: an integer in digits. */
record LongConverter(FormatSpec spec) implements Converter {
    private static final Pattern HEX_PREFIX = Pattern.compile("0[xX](?=\\p{XDigit})");

    @Override
    public ValueType type() {
        // So StreamDevice has it, for %x but not for %X.
        boolean signedByFlag = (spec.has('-') || spec.has('+')) && (spec.letter() == 'x' || spec.letter() == 'o');
        return isSigned() || signedByFlag ? ValueType.LONG : ValueType.ULONG;
    }

    @Override
    public String expected() {
        return radix() == 16 ? "a hexadecimal number" : radix() == 8 ? "an octal number" : "an integer";
    }

    @Override
    public String print(FormatValue value) {
        long number = value.asLong();
        if (radix() == 16 && spec.width() > 0 && spec.width() < 16) {
            number &= (1L << (4 * spec.width())) - 1;
        }
        return spec.asPrintf().printInteger(number, isSigned());
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        NumberStart start = NumberStart.scan(in, spec);
        if (start.negative() && !takesMinus()) {
            return null;
        }
        boolean anyRadix = spec.letter() == 'i';
        if ((anyRadix || radix() == 16) && in.take(HEX_PREFIX, start.end()) != null) {
            return read(in, start, 16);
        }
        return read(in, start, anyRadix && in.peek() == '0' ? 8 : radix());
    }

    @Override
    public String printReply(FormatValue value, boolean fill) {
        long number = value.asLong();
        String sign = number < 0 && takesMinus() ? "-" : "";
        String digits = digits(sign.isEmpty() ? number : -number);
        if (spec.letter() == 'i') { // Zeros would make it octal.
            String text = spec.fitReply(sign, digits, false);
            return spec.has('!') ? " ".repeat(Math.max(0, spec.width() - text.length())) + text : text;
        }
        return spec.fitReply(sign, digits, fill);
    }

    @Override
    public @Nullable FormatValue scanRequest(String printed) {
        var in = new Input(printed);
        NumberStart start = NumberStart.scan(in, new FormatSpec("", 0, -1, 'd'));
        in.take(HEX_PREFIX, start.end());
        return Objects.requireNonNullElse(read(in, start, radix()), sample());
    }

    /** Null if there are no digits, or too many for 64 bits. */
    private static @Nullable FormatValue read(Input in, NumberStart start, int radix) {
        int first = in.position();
        in.skipWhile(c -> Character.digit(c, radix) >= 0, start.end());
        if (in.position() == first) {
            return null;
        }
        try {
            long size = Long.parseUnsignedLong(in.text(), first, in.position(), radix);
            return start.negative() && -size > 0 ? null : new FormatValue.Whole(start.negative() ? -size : size);
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    private String digits(long size) {
        String digits = Long.toUnsignedString(size, radix());
        return spec.letter() == 'X' ? digits.toUpperCase(Locale.ROOT) : digits;
    }

    private boolean isSigned() {
        return spec.letter() == 'd' || spec.letter() == 'i';
    }

    private boolean takesMinus() {
        return isSigned() || (spec.has('-') && spec.letter() != 'u');
    }

    private int radix() {
        return switch (spec.letter()) {
            case 'x', 'X' -> 16;
            case 'o' -> 8;
            default -> 10;
        };
    }
}
