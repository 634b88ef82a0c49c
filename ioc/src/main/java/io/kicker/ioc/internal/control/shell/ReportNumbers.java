package io.kicker.ioc.internal.control.shell;

/** Writes numbers for the shell's reports. */
final class ReportNumbers {
    private ReportNumbers() {}

    /** All the digits that matter, spelled as C does: {@code 5}, {@code 1.5e-7}, {@code nan}, {@code -inf}. */
    static String shortest(Object number) {
        String text = number.toString()
                .replace(".0E", "E")
                .replace('E', 'e')
                .replace("NaN", "nan")
                .replace("Infinity", "inf");
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }
}
