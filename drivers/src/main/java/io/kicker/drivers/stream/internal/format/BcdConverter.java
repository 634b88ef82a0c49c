package io.kicker.drivers.stream.internal.format;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** {@code %D}: an integer with two decimal digits in each byte. With {@code +}, the highest half byte is the sign. */
record BcdConverter(FormatSpec spec) implements Converter {
    private static final int STANDARD_DIGITS = 16;

    @Override
    public ValueType type() {
        return spec.has('+') ? ValueType.LONG : ValueType.ULONG;
    }

    @Override
    public String expected() {
        return "a binary-coded decimal number";
    }

    /** The precision alone sets the size, as in StreamDevice, whose manual says that the width does too. */
    @Override
    public String print(FormatValue value) {
        int count = spec.precisionOr(STANDARD_DIGITS);
        String digits = FormatSpec.zeroFilled(digits(value), count);
        return pack(isNegative(value), digits.substring(digits.length() - count), (count + signDigits() + 1) / 2);
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        return scan(in, spec.widthOr(1));
    }

    @Override
    public String printReply(FormatValue value, boolean fill) {
        if (digits(value).length() + signDigits() > 2L * spec.widthOr(1)) {
            throw new FormatException(value.asLong() + " has too many digits");
        }
        return pack(isNegative(value), digits(value), spec.widthOr(1));
    }

    @Override
    public @Nullable FormatValue scanRequest(String printed) {
        return printed.isEmpty() ? sample() : scan(new Input(printed), printed.length());
    }

    /** Stops early at a byte that is no pair of digits, but not at the end of the input. */
    private @Nullable FormatValue scan(Input in, int size) {
        int start = in.position();
        int signAt = !spec.has('+') ? -1 : spec.has('#') ? start + size - 1 : start;
        in.skipWhile(c -> (c & 0xf) < 10 && (c >> 4 < 10 || in.position() == signAt), in.endOf(size));
        if (in.position() == start || (in.position() - start < size && in.remaining() == 0)) {
            return null;
        }
        byte[] bytes = new Bytes(spec.inByteOrder(in.text().substring(start, in.position()))).toArray();
        String digits = HexFormat.of().formatHex(bytes);
        boolean signed = signAt >= start && signAt < in.position();
        try {
            long number = Long.parseUnsignedLong(digits, signed ? 1 : 0, digits.length(), 10);
            return new FormatValue.Whole(signed && digits.charAt(0) != '0' ? -number : number);
        } catch (NumberFormatException tooLarge) {
            return null;
        }
    }

    private String pack(boolean negative, String digits, int size) {
        String halves = negative ? "f" + FormatSpec.zeroFilled(digits, 2 * size - 1) : digits;
        return spec.inByteOrder(Bytes.of(HexFormat.of().parseHex(FormatSpec.zeroFilled(halves, 2 * size)))
                .latin1());
    }

    private String digits(FormatValue value) {
        return Long.toUnsignedString(isNegative(value) ? -value.asLong() : value.asLong());
    }

    private boolean isNegative(FormatValue value) {
        return spec.has('+') && value.asLong() < 0;
    }

    private int signDigits() {
        return spec.has('+') ? 1 : 0;
    }
}
