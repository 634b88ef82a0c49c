package io.kicker.services.finder.internal.rpc;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Gives a property's column the type of its values. */
final class TypedColumns {
    private static final Pattern LONG = Pattern.compile("[-+]?\\d{1,18}");

    /** Such as 007, whose zeros a number would lose. */
    private static final Pattern CODE = Pattern.compile("[-+]?0\\d+");

    /** A double may round it. */
    private static final Pattern LONG_INTEGER = Pattern.compile("[-+]?\\d{16,}");

    private TypedColumns() {}

    /** Longs if all are integers, doubles if all are numbers or blank, which becomes NaN, and else the text. */
    static Array of(String[] cells) {
        List<String> texts = Arrays.stream(cells).map(String::strip).toList();
        if (texts.stream().noneMatch(CODE.asMatchPredicate())) {
            if (texts.stream().allMatch(LONG.asMatchPredicate())) {
                return Array.wrap(
                        ScalarType.LONG,
                        texts.stream().mapToLong(Long::parseLong).toArray());
            } else if (texts.stream().allMatch(text -> text.isEmpty() || isDouble(text))) {
                return Array.ofDoubles(texts.stream()
                        .mapToDouble(text -> text.isEmpty() ? Double.NaN : Double.parseDouble(text))
                        .toArray());
            }
        }
        return Array.wrap(ScalarType.STRING, cells);
    }

    private static boolean isDouble(String text) {
        return ItemTexts.number(text) != null
                && !LONG_INTEGER.matcher(text).matches()
                && Double.isFinite(Double.parseDouble(text));
    }
}
