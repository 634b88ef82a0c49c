package io.kicker.services.finder.internal.table;

import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts decimal commas on request, and warns of formatted numbers, which would sort as text. */
final class SpreadsheetNumbers {
    private static final String BLANKS = " \u00A0\u202F";
    private static final Pattern DECIMAL_COMMA =
            Pattern.compile("[-+]?(\\d+|\\d{1,3}([." + BLANKS + "]\\d{3}){1,6}),\\d+([eE][-+]?\\d+)?");
    private static final Pattern FORMATTED = Pattern.compile(
            "[-+]?\\d{1,3}([,'" + BLANKS + "]\\d{3}){1,6}(\\.\\d+)?" + "|\u2212[\\d.,]+|\\([\\d.,]+\\)|[\\d.,]+-");

    private final @Nullable Boolean decimalComma;
    private @Nullable String firstWithComma;
    private @Nullable String firstFormatted;

    /** @param decimalComma null if the user has not said */
    SpreadsheetNumbers(@Nullable Boolean decimalComma) {
        this.decimalComma = decimalComma;
    }

    /** The value to store. As {@code 1,5} may be a list, it is changed only if the user asks. */
    String read(int line, String value) {
        if (DECIMAL_COMMA.matcher(value).matches()) {
            if (Boolean.TRUE.equals(decimalComma)) {
                return value.replaceAll("[." + BLANKS + "]", "").replace(',', '.');
            } else if (decimalComma == null && firstWithComma == null) {
                firstWithComma = "line " + line + ": " + ItemTexts.quote(value);
            }
        } else if (firstFormatted == null && FORMATTED.matcher(value).matches()) {
            firstFormatted = "line " + line + ": " + ItemTexts.quote(value);
        }
        return value;
    }

    void explain(Sink sink) {
        if (firstWithComma != null) {
            sink.note(
                    firstWithComma
                            + " and its like are kept as text; if the comma is a decimal mark, import again with --decimal-comma");
        }
        if (firstFormatted != null) {
            sink.note(firstFormatted + " is kept as text; to sort such values as numbers, write them like -1234.5");
        }
    }
}
