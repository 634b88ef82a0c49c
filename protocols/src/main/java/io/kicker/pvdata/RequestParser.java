package io.kicker.pvdata;

import io.kicker.limit.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the text form of a {@link Request}. */
final class RequestParser {

    private final Settings settings = Settings.ofProcess();
    private final String text;
    private final List<String> fields = new ArrayList<>();
    private final Map<String, String> options = new LinkedHashMap<>();
    private int at;
    private long pathsLength;

    RequestParser(String text) {
        this.text = text;
    }

    Request parse() {
        requireLength(text.length());
        while (skipBlanks() < text.length()) {
            if (take("record[")) {
                options(options);
            } else if (take("field(") || take("putField(") || take("getField(")) {
                if (!take(")")) {
                    paths("");
                    expect(")");
                }
            } else {
                paths("");
            }
        }
        return new Request(fields, options);
    }

    private void options(Map<String, String> into) {
        if (take("]")) {
            return;
        }
        do {
            String name = word("=,]", "an option's name");
            expect("=");
            into.put(name, word(",]", "an option's value"));
        } while (take(","));
        expect("]");
    }

    private void paths(String prefix) {
        do {
            String path = prefix + word(",(){}[]= \t", "a field's name");
            // Many short names inside one long one stand for far more text than they take.
            pathsLength += path.length();
            requireLength(pathsLength);
            List<String> steps = List.of(path.split("\\.", -1));
            if (steps.contains("") || steps.size() > settings.get(Request.TYPE_DEPTH)) {
                throw fault("a path of 1 to " + settings.describe(Request.TYPE_DEPTH, "names"));
            }
            if (take("[")) {
                // As in QSRV 2, options for a single field are allowed and have no effect.
                options(new LinkedHashMap<>());
            }
            if (take("{")) {
                paths(path + ".");
                expect("}");
            } else {
                fields.add(path);
            }
        } while (take(","));
    }

    private void requireLength(long length) {
        if (length > settings.get(Request.LENGTH)) {
            throw fault("at most " + settings.describe(Request.LENGTH, "characters"));
        }
    }

    private String word(String delimiters, String meaning) {
        int start = skipBlanks();
        while (at < text.length() && delimiters.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        if (at == start) {
            throw fault(meaning);
        }
        return text.substring(start, at).strip();
    }

    private boolean take(String token) {
        boolean found = text.startsWith(token, skipBlanks());
        at += found ? token.length() : 0;
        return found;
    }

    private void expect(String token) {
        if (!take(token)) {
            throw fault("'" + token + "'");
        }
    }

    private int skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private IllegalArgumentException fault(String expected) {
        return new IllegalArgumentException(
                "pvRequest " + Text.brief(text) + ": expected " + expected + " at column " + (at + 1));
    }
}
