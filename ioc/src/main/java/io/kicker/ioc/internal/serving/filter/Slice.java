package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code arr} filter: every {@code step}th element from {@code first} to {@code last}. Negative ones count from the end. */
record Slice(int first, int step, int last) implements Filter {
    private static final String INDEX = "([+-]?(?:0[xX]\\p{XDigit}+|\\d+))";
    private static final Pattern SHORTHAND = Pattern.compile("\\[ *%s]|\\[ *%<s?: *(?:%<s?: *)?%<s?]".formatted(INDEX));

    Slice {
        step = Math.max(1, step);
    }

    static Slice of(FilterOptions options) {
        return new Slice(options.integer("s", 0), options.integer("i", 1), options.integer("e", -1));
    }

    /** From {@code [index]}, {@code [first:last]} or {@code [first:step:last]}. */
    static Slice ofShorthand(String text) {
        Matcher parts = SHORTHAND.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(text + " is none of [index], [first:last] and [first:step:last]");
        }
        String only = parts.group(1);
        return only == null
                ? new Slice(index(parts.group(2), 0), index(parts.group(3), 1), index(parts.group(4), -1))
                : new Slice(index(only, 0), 1, index(only, 0));
    }

    private static int index(@Nullable String text, int otherwise) {
        try {
            return text == null ? otherwise : Integer.decode(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "the index " + text + " must fit in 32 bits, and be octal if it begins with 0", e);
        }
    }

    @Override
    public Description describe(Description input) {
        return Description.array((ScalarType) input.type(), countIn(input.capacity()), input.recordType());
    }

    @Override
    public void convert(Sample sample) {
        Array whole = sample.getArray();
        int count = countIn(whole.length());
        int from = resolve(first, whole.length());
        if (count == 0) {
            sample.setArray(Array.empty(whole.elementType()));
        } else if (step == 1) {
            sample.setArray(whole.slice(from, from + count));
        } else {
            sample.setArray(Array.of(
                    whole.elementType(),
                    IntStream.range(0, count)
                            .mapToObj(i -> whole.get(from + i * step))
                            .toList()));
        }
    }

    private int countIn(int length) {
        int span = Math.min(resolve(last, length), length - 1) - Math.min(resolve(first, length), length);
        return span < 0 ? 0 : span / step + 1;
    }

    private static int resolve(int index, int length) {
        return index < 0 ? Math.max(0, length + index) : index;
    }
}
