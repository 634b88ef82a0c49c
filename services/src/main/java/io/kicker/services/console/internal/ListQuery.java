package io.kicker.services.console.internal;

import io.kicker.ioc.http.WebRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a list is asked for.
 *
 * @param text what was typed
 * @param from how many rows to pass over
 */
record ListQuery(String text, int from) {
    static final int PAGE_ROWS = 100;

    private static final int LONGEST_TEXT = 1000;

    /** @throws IllegalArgumentException if a parameter is bad */
    static ListQuery of(WebRequest request) {
        String text = parameter(request, "q", "").strip();
        String from = parameter(request, "from", "0");
        if (text.length() > LONGEST_TEXT) {
            throw new IllegalArgumentException("a search has at most " + LONGEST_TEXT + " characters");
        } else if (!from.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'from' must be a whole number, from 0");
        }
        return new ListQuery(text, Integer.parseInt(from));
    }

    private static String parameter(WebRequest request, String name, String otherwise) {
        return request.parameters().getOrDefault(name, List.of(otherwise)).get(0);
    }

    /** The page that is asked for, and whether there is another. No more of the rows is looked at than that takes. */
    Map<String, Object> pageOf(Stream<?> rows) {
        List<?> taken = rows.skip(from).limit(PAGE_ROWS + 1).toList();
        return page(taken.subList(0, Math.min(PAGE_ROWS, taken.size())), taken.size() > PAGE_ROWS);
    }

    static Map<String, Object> page(List<?> rows, boolean more) {
        return Json.object("rows", rows, "more", more, "pageRows", PAGE_ROWS);
    }
}
