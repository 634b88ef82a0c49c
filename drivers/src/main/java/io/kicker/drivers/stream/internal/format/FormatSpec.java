package io.kicker.drivers.stream.internal.format;

import io.kicker.text.PrintfDirective;

/**
 * What stands between a format's {@code %} and its own arguments.
 *
 * @param flags some of {@code *#+0-?=!} and the space
 * @param width 0 if none is given
 * @param precision negative if none is given
 */
record FormatSpec(String flags, int width, int precision, char letter) {
    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    int widthOr(int standard) {
        return width == 0 ? standard : width;
    }

    int precisionOr(int standard) {
        return precision < 0 ? standard : precision;
    }

    String sign(boolean negative) {
        return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
    }

    /** Fills the text to the width, on the side that the {@code -} flag chooses. */
    String justify(String text, char filler) {
        String filling = String.valueOf(filler).repeat(Math.max(0, width - text.length()));
        return has('-') ? text + filling : filling + text;
    }

    PrintfDirective asPrintf() {
        return new PrintfDirective(flags, width, precision, letter);
    }

    /** For the binary formats, in which {@code #} puts the least significant byte or digit first. It is its own inverse. */
    String inByteOrder(CharSequence bytes) {
        return has('#') ? new StringBuilder(bytes).reverse().toString() : bytes.toString();
    }

    /** A number as an input format with this width would read it whole. */
    String fitReply(String sign, String digits, boolean fill) {
        if (width > 0 && sign.length() + digits.length() > width) {
            throw new FormatException(sign + digits + " has more than " + width + " characters");
        }
        return sign + (fill ? zeroFilled(digits, width - sign.length()) : digits);
    }

    static String zeroFilled(String digits, int count) {
        return digits.length() >= count ? digits : "0".repeat(count - digits.length()) + digits;
    }
}
