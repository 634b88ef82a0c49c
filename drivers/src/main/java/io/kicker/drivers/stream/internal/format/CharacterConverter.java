package io.kicker.drivers.stream.internal.format;

import org.jspecify.annotations.Nullable;

/** {@code %c} in output: an integer as one byte. */
record CharacterConverter(FormatSpec spec) implements Converter {
    @Override
    public ValueType type() {
        return ValueType.ULONG;
    }

    @Override
    public String expected() {
        return "a byte";
    }

    @Override
    public String print(FormatValue value) {
        return spec.justify(String.valueOf((char) (value.asLong() & 0xff)), ' ');
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        String field = in.take(spec.widthOr(1));
        return field == null ? null : new FormatValue.Whole(field.charAt(spec.has('-') ? 0 : field.length() - 1));
    }
}
