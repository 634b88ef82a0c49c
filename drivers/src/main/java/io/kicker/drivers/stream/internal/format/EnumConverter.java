package io.kicker.drivers.stream.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * <code>%{OFF|ON}</code>: an integer as one of some strings. In input, the first that matches counts.
 *
 * @param otherwise what any other value prints as
 */
record EnumConverter(List<Choice> choices, @Nullable List<FixedPart> otherwise) implements Converter {
    record Choice(List<FixedPart> text, long value) {}

    static EnumConverter parse(List<Symbol> symbols, boolean numbered, Direction direction) {
        var choices = new ArrayList<Choice>();
        long value = 0;
        for (int start = 0, end; start <= symbols.size(); start = end + 1) {
            end = find('|', symbols, start, symbols.size());
            int equals = numbered ? find('=', symbols, start, end) : end;
            List<FixedPart> text = FixedPart.parse(symbols.subList(start, equals), direction);
            if (equals < end) {
                String number = Symbol.text(symbols.subList(equals + 1, end));
                if (number.equals("?")) {
                    if (end < symbols.size() || direction == Direction.IN) {
                        throw new FormatException("\"=?\" is allowed only on the last string, and only in output");
                    }
                    return new EnumConverter(List.copyOf(choices), text);
                }
                value = parseNumber(number);
            }
            choices.add(new Choice(text, value++));
        }
        return new EnumConverter(List.copyOf(choices), null);
    }

    @Override
    public ValueType type() {
        return ValueType.ENUM;
    }

    @Override
    public String expected() {
        return "one of the choices";
    }

    @Override
    public String print(FormatValue value) {
        for (Choice choice : choices) {
            if (choice.value() == value.asLong()) {
                return print(choice.text());
            }
        }
        if (otherwise == null) {
            throw new FormatException("there is no choice for the value " + value.asLong());
        }
        return print(otherwise);
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        for (Choice choice : choices) {
            if (FixedPart.matchAll(choice.text(), in)) {
                return new FormatValue.Whole(choice.value());
            }
        }
        return null;
    }

    @Override
    public FormatValue scanRequest(String printed) {
        long unused = 0;
        for (Choice choice : choices) {
            if (print(choice.text()).equals(printed)) {
                return new FormatValue.Whole(choice.value());
            }
            unused = Math.max(unused, choice.value() + 1);
        }
        return new FormatValue.Whole(unused);
    }

    @Override
    public FormatValue sample() {
        return new FormatValue.Whole(choices.isEmpty() ? 0 : choices.get(0).value());
    }

    private static String print(List<FixedPart> text) {
        var out = new StringBuilder();
        FixedPart.printAll(text, out);
        return out.toString();
    }

    private static int find(char plain, List<Symbol> symbols, int from, int to) {
        return IntStream.range(from, to)
                .filter(i -> symbols.get(i).is(plain))
                .findFirst()
                .orElse(to);
    }

    private static long parseNumber(String number) {
        try {
            return Long.decode(number.strip());
        } catch (NumberFormatException e) {
            throw new FormatException("the value of a choice must be an integer, not " + new Bytes(number));
        }
    }
}
