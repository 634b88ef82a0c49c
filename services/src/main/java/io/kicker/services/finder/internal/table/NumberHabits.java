package io.kicker.services.finder.internal.table;

import io.kicker.services.finder.internal.item.Texts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Deals with numbers as spreadsheets show them, which would otherwise sort as text without anyone noticing. */
final class NumberHabits {
    private static final String BLANKS = " \u00A0\u202F";
    private static final Pattern DECIMAL_COMMA =
            Pattern.compile("[-+]?(\\d+|\\d{1,3}([." + BLANKS + "]\\d{3}){1,6}),\\d+([eE][-+]?\\d+)?");
    private static final Pattern FORMATTED = Pattern.compile("[-+]?\\d{1,3}([,'" + BLANKS + "]\\d{3}){1,6}(\\.\\d+)?"
            + "|[-+]?\\d+,\\d+|\u2212[\\d.,]+|\\([\\d.,]+\\)|[\\d.,]+-");

    private final boolean decimalComma;
    private int converted;
    private @Nullable String firstFormatted;

    NumberHabits(boolean decimalComma) {
        this.decimalComma = decimalComma;
    }

    /** The value to store. Only decimal commas are changed, as any other guess could be wrong. */
    String read(int line, String value) {
        if (decimalComma && DECIMAL_COMMA.matcher(value).matches()) {
            converted++;
            return value.replaceAll("[." + BLANKS + "]", "").replace(',', '.');
        } else if (firstFormatted == null && FORMATTED.matcher(value).matches()) {
            firstFormatted = "line " + line + ": " + Texts.quote(value);
        }
        return value;
    }

    void explain(Sink sink) {
        if (converted > 0) {
            sink.note("read " + converted + " values such as 1,5 as 1.5; --no-decimal-comma keeps them as they are");
        }
        if (firstFormatted != null) {
            sink.note(firstFormatted + " is kept as text; to sort such values as numbers, write them like -1234.5");
        }
    }
}
