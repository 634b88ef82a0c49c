package io.kicker.drivers.stream.internal.format;

/**
 * What comes before the digits of a number in input.
 *
 * @param end where the format's width runs out
 */
record NumberStart(boolean negative, int end) {
    /** Passes over white space and the sign. The space counts towards the width only with the space flag. */
    static NumberStart scan(Input in, FormatSpec spec) {
        int end = in.endOf(spec.width());
        in.skipSpace();
        end = spec.has(' ') ? Math.max(end, in.position()) : in.endOf(spec.width());
        boolean negative = in.skip('-', end);
        if ((negative || in.skip('+', end)) && spec.has('#')) {
            in.skipWhile(Input::isSpace, end);
        }
        // StreamDevice takes a second sign, as in "+-1.5".
        if (!in.skip('+', end) && in.skip('-', end)) {
            negative = !negative;
        }
        return new NumberStart(negative, end);
    }
}
