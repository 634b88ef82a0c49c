package io.kicker.services.finder.internal.rpc;

import io.kicker.limit.Settings;
import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.query.Term;
import io.kicker.services.finder.internal.query.Terms;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call asks for. A field's name cannot hold {@code ~}, so ChannelFinder's keywords start with {@code _}. */
record QueryArguments(Query query, List<Term> terms, boolean countOnly, boolean withOwners, boolean typed) {
    /** @param argument an NTURI, or its query alone */
    static QueryArguments of(Structure argument, Settings settings) {
        Structure fields = argument.toMap().get("query") instanceof Structure query ? query : argument;
        var parameters = new LinkedHashMap<String, List<String>>();
        List<Term> terms = List.of();
        boolean typed = false;
        boolean countOnly = false;
        boolean withOwners = false;
        for (var field : fields.toMap().entrySet()) {
            String name = field.getKey();
            List<String> values = texts(name, field.getValue());
            if (values.isEmpty()) {
                continue;
            }
            switch (name) {
                case "_count" -> countOnly = isOn(values);
                case "_owners" -> withOwners = isOn(values);
                case "_typed" -> typed = isOn(values);
                case "_query" ->
                    terms = (field.getValue() instanceof Array ? values : Terms.split(values.get(0)))
                            .stream().map(Term::of).toList();
                default -> {
                    String keyword = name.replaceFirst("^_", "~");
                    parameters.put(Query.KEYWORDS.contains(keyword) ? keyword : name, values);
                }
            }
        }
        return new QueryArguments(Query.of(terms, parameters, settings), terms, countOnly, withOwners, typed);
    }

    private static boolean isOn(List<String> values) {
        return !Set.of("0", "false", "no").contains(ItemTexts.fold(values.get(0)));
    }

    /** An array stands for a repeated key. Empty strings are skipped, as ChannelFinder skips them. */
    private static List<String> texts(String name, @Nullable Object value) {
        if (value == null) {
            return List.of();
        } else if (value instanceof Any any) {
            return texts(name, any.value());
        }
        try {
            List<String> all = value instanceof Array array
                    ? array.toStrings()
                    : List.of((String) ScalarType.STRING.convert(value));
            return all.stream().filter(text -> !text.isEmpty()).toList();
        } catch (IllegalArgumentException e) {
            throw new FinderException(
                    FinderException.Reason.INVALID, ItemTexts.quote(name) + " must be text, or an array of text", e);
        }
    }
}
