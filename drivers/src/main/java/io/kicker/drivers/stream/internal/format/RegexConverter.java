package io.kicker.drivers.stream.internal.format;

import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** {@code %/regex/}: the first match before any NUL, or the group of it that the precision names. */
record RegexConverter(FormatSpec spec, Regex regex) implements Converter {
    RegexConverter {
        if (spec.precision() > regex.groupCount()) {
            throw new FormatException("the regular expression has no group " + spec.precision());
        }
    }

    @Override
    public ValueType type() {
        return ValueType.STRING;
    }

    @Override
    public String expected() {
        return "a match of the regular expression";
    }

    /** A match that gives the value, or else a short one that gives another. */
    @Override
    public String print(FormatValue value) {
        int group = spec.precisionOr(0);
        String holding = RegexSample.of(regex, group, value.asBytes().latin1());
        var in = new Input(holding);
        if (value.asBytes().equals(scan(in)) && in.remaining() == 0) {
            return holding;
        }
        String any = RegexSample.of(regex, group, null);
        if (scan(new Input(any)) == null) {
            throw new FormatException("no match of the regular expression could be made up");
        }
        return any;
    }

    @Override
    public @Nullable FormatValue scan(Input in) {
        int start = in.position();
        in.skipWhile(c -> c != 0, in.endOf(spec.width()));
        Matcher matcher = regex.matcher(in.text());
        String found = Regex.find(matcher, start, in.position()) ? matcher.group(spec.precisionOr(0)) : null;
        if (found == null) {
            return null;
        }
        in.moveTo(matcher.end());
        return new Bytes(found);
    }
}
