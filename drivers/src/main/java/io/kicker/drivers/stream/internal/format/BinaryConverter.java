package io.kicker.drivers.stream.internal.format;

import org.jspecify.annotations.Nullable;

/** {@code %b} and {@code %Bzo}: an integer with one character for each bit. */
record BinaryConverter(FormatSpec spec, char zero, char one) implements Converter {
    @Override
    public ValueType type() {
        return ValueType.ULONG;
    }

    @Override
    public String expected() {
        return "a binary number";
    }

    @Override
    public String print(FormatValue value) {
        String bits = FormatSpec.zeroFilled(Long.toBinaryString(value.asLong()), spec.precision());
        String digits = toDigits(bits.substring(bits.length() - spec.precisionOr(bits.length())));
        // Zeros go only at the most significant end, where they do not change the value.
        return spec.justify(digits, spec.has('0') && spec.has('-') == spec.has('#') ? zero : ' ');
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        in.skipWhile(c -> Input.isSpace(c) && !isDigit(c), in.endOf(0));
        String digits = in.takeWhile(this::isDigit, in.endOf(spec.width()));
        return digits.isEmpty() ? null : toValue(digits);
    }

    @Override
    public String printReply(FormatValue value, boolean fill) {
        return toDigits(spec.fitReply("", Long.toBinaryString(value.asLong()), fill));
    }

    @Override
    public FormatValue scanRequest(String printed) {
        return toValue(isDigit(' ') ? printed : printed.replace(" ", ""));
    }

    private boolean isDigit(int c) {
        return c == zero || c == one;
    }

    private String toDigits(String bits) {
        var digits = new StringBuilder();
        bits.chars().forEach(bit -> digits.append(bit == '0' ? zero : one));
        return spec.inByteOrder(digits);
    }

    private FormatValue toValue(String digits) {
        return new FormatValue.Whole(
                spec.inByteOrder(digits).chars().asLongStream().reduce(0, (sum, c) -> 2 * sum + (c == one ? 1 : 0)));
    }
}
