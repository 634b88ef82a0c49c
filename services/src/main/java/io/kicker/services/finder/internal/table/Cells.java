package io.kicker.services.finder.internal.table;

import io.kicker.ioc.file.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts an apostrophe before text that a spreadsheet would run, or that an import would alter, and takes it off again. */
final class Cells {
    private static final String FORMULA_STARTS = "=+-@";
    private static final String OWN_STARTS = "'#~`";
    private static final String TAG_SEPARATORS = ";,|";
    private static final Pattern NUMBER = Pattern.compile("[-+](\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern ESCAPED_IN_TAG = Pattern.compile("[;,|\\\\]");

    private Cells() {}

    static String guard(String text) {
        if (needsBothEnds(text)) {
            return "'" + text + "'";
        }
        return startsSpecially(text) && !NUMBER.matcher(text).matches() ? "'" + text : text;
    }

    static String unguard(String cell) {
        if (!cell.startsWith("'")) {
            return cell;
        } else if (cell.length() > 2 && cell.endsWith("'") && needsBothEnds(cell.substring(1, cell.length() - 1))) {
            return cell.substring(1, cell.length() - 1);
        }
        return startsSpecially(cell.substring(1)) ? cell.substring(1) : cell;
    }

    static String joinTags(List<String> tags) {
        return tags.stream()
                .map(tag -> ESCAPED_IN_TAG.matcher(guard(tag)).replaceAll("\\\\$0"))
                .collect(Collectors.joining(";"));
    }

    static List<String> splitTags(String cell) {
        var tags = new ArrayList<String>();
        var tag = new StringBuilder();
        for (int i = 0; i <= cell.length(); i++) {
            if (i == cell.length() || TAG_SEPARATORS.indexOf(cell.charAt(i)) >= 0) {
                tags.add(unguard(Table.trim(tag.toString())));
                tag.setLength(0);
            } else {
                boolean escape = cell.charAt(i) == '\\'
                        && ESCAPED_IN_TAG
                                .matcher(cell)
                                .region(i + 1, cell.length())
                                .lookingAt();
                tag.append(cell.charAt(escape ? ++i : i));
            }
        }
        tags.removeIf(String::isEmpty);
        return tags;
    }

    private static boolean startsSpecially(String text) {
        return !text.isEmpty() && (FORMULA_STARTS + OWN_STARTS).indexOf(text.charAt(0)) >= 0;
    }

    private static boolean needsBothEnds(String text) {
        return Table.trim(text).length() != text.length() || (startsSpecially(text) && text.endsWith("'"));
    }
}
