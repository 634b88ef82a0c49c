package io.kicker.drivers.stream.internal.format;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * {@code %s}, and in input {@code %c} and {@code %[...]}: a run of some bytes, which may be empty and never holds a NUL.
 *
 * @param most the longest run, or 0 for any
 */
record StringConverter(FormatSpec spec, IntPredicate members, int most) implements Converter {
    /** In the order of preference for filling a reply. */
    private static final String FILLERS = " _0";

    static StringConverter word(FormatSpec spec) {
        return new StringConverter(spec, spec.has('#') ? c -> c != 0 : c -> c != 0 && !Input.isSpace(c), spec.width());
    }

    static StringConverter characters(FormatSpec spec) {
        return new StringConverter(spec, c -> c != 0, spec.widthOr(1));
    }

    static StringConverter charset(FormatSpec spec, List<Symbol> set) {
        var members = new BitSet();
        int first = set.get(0).is('^') ? 1 : 0;
        // A leading ] cannot begin a range.
        int firstOfRange = first < set.size() && set.get(first).is(']') ? first + 1 : first;
        for (int i = first; i < set.size(); i++) {
            if (set.get(i).is('-') && i > firstOfRange && i + 1 < set.size()) {
                char from = set.get(i - 1).value();
                char to = set.get(++i).value();
                members.set(Math.min(from, to), Math.max(from, to) + 1);
            } else {
                members.set(set.get(i).value());
            }
        }
        members.flip(0, first * 256);
        members.clear(0);
        return new StringConverter(spec, members::get, spec.width());
    }

    @Override
    public ValueType type() {
        return ValueType.STRING;
    }

    @Override
    public String expected() {
        return "a string";
    }

    @Override
    public String print(FormatValue value) {
        String text = cut(value.asBytes().latin1(), spec.precisionOr(Integer.MAX_VALUE));
        // With both flags, StreamDevice makes a field of a fixed size.
        boolean fixed = spec.has('-') && spec.has('0') && spec.width() > 0;
        return spec.justify(fixed ? cut(text, spec.width()) : text, filler());
    }

    @Override
    public FormatValue scan(Input in) {
        if (skipsSpace()) {
            in.skipSpace();
        }
        int end = in.endOf(most);
        String space = spec.letter() == 's' ? in.takeWhile(Input::isSpace, end) : "";
        return new Bytes(space + in.takeWhile(members, end));
    }

    /** Leaves out the bytes that the format would not take. */
    @Override
    public String printReply(FormatValue value, boolean fill) {
        var text = new StringBuilder();
        int room = most == 0 ? Integer.MAX_VALUE : most;
        value.asBytes().latin1().chars().filter(members).limit(room).forEach(text::appendCodePoint);
        int missing = fill ? Math.max(most, skipsSpace() ? 1 : 0) - text.length() : 0;
        IntStream.concat(FILLERS.chars(), IntStream.range(1, 256))
                .filter(members.and(c -> !skipsSpace() || !Input.isSpace(c)))
                .findFirst()
                .ifPresent(c -> text.append(Character.toString(c).repeat(Math.max(0, missing))));
        return text.toString();
    }

    @Override
    public FormatValue scanRequest(String printed) {
        if (printed.length() != spec.width()) {
            return new Bytes(printed);
        }
        var in = new Input(spec.has('-') ? new StringBuilder(printed).reverse().toString() : printed);
        int filled = in.takeWhile(c -> c == filler(), printed.length()).length();
        return new Bytes(spec.has('-') ? cut(printed, printed.length() - filled) : printed.substring(filled));
    }

    private boolean skipsSpace() {
        return spec.letter() == 's' && !spec.has(' ');
    }

    private char filler() {
        return spec.has('0') ? 0 : ' ';
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }
}
