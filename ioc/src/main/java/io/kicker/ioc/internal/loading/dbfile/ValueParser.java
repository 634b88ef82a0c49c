package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.internal.loading.dbfile.DbScanner.Alphabet;
import io.kicker.limit.Settings;
import io.kicker.text.JsonReader;
import java.util.regex.Pattern;

/** Parses the value of a field or an info item: a string, a bare word, or relaxed JSON. */
final class ValueParser {

    private static final Alphabet BARE = new Alphabet("_-+.");

    /** In a class of their own, since most databases hold no JSON and need not pay for compiling them. */
    private static final class Patterns {
        static final Pattern LITERAL = Pattern.compile("null|true|false|NaN|[+-]?(Infinity|0[xX]\\p{XDigit}+"
                + "|((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?)");
        static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
        static final Pattern HEX_ESCAPE = Pattern.compile("x\\p{XDigit}{2}|u\\p{XDigit}{4}");
    }

    private final DbScanner in;

    ValueParser(DbScanner in) {
        this.in = in;
    }

    /** A string comes without its quotes and escapes, and JSON without white space and with its bare words quoted. */
    String parse() {
        int first = in.peek();
        if (first == '"' || first == '\'') {
            String text = in.quoted();
            return text.indexOf('\\') < 0 ? text : CEscapes.resolve(checkEscapes(text));
        }
        if (first == '{' || first == '[') {
            var json = new StringBuilder();
            append(json, 0);
            return json.toString();
        }
        return bareWord();
    }

    private void append(StringBuilder json, int depth) {
        Settings settings = in.settings();
        boolean tooDeep = depth > settings.get(JsonReader.DEPTH);
        if (tooDeep || json.length() > settings.get(DbLoader.JSON_LENGTH)) {
            String limit = tooDeep
                    ? settings.describe(JsonReader.DEPTH, "levels")
                    : settings.describe(DbLoader.JSON_LENGTH, "characters");
            throw new SyntaxException(in.here(), "the JSON value has more than " + limit);
        }
        if (in.take('{')) {
            appendObject(json, depth);
        } else if (in.take('[')) {
            appendArray(json, depth);
        } else {
            appendText(json, Patterns.LITERAL);
        }
    }

    private void appendObject(StringBuilder json, int depth) {
        json.append('{');
        for (String separator = ""; in.peek() != '}'; separator = ",") {
            appendText(json.append(separator), Patterns.IDENTIFIER);
            in.expect(':');
            append(json.append(':'), depth + 1);
            if (!in.take(',')) {
                break;
            }
        }
        close(json, '}');
    }

    /** A last comma stays, since it tells a link that {@code [x,]} is a list and not a PV's name. */
    private void appendArray(StringBuilder json, int depth) {
        json.append('[');
        while (in.peek() != ']') {
            append(json, depth + 1);
            if (!in.take(',')) {
                break;
            }
            json.append(',');
        }
        close(json, ']');
    }

    private void close(StringBuilder json, char closer) {
        if (!in.take(closer)) {
            throw in.expected("',' or '" + closer + "'");
        }
        json.append(closer);
    }

    private void appendText(StringBuilder json, Pattern staysBare) {
        int first = in.peek();
        if (first == '"' || first == '\'') {
            json.append((char) first).append(checkEscapes(in.quoted())).append((char) first);
        } else {
            String word = bareWord();
            String quote = staysBare.matcher(word).matches() ? "" : "\"";
            json.append(quote).append(word).append(quote);
        }
    }

    private String bareWord() {
        if (!BARE.has(in.peek())) {
            throw in.expected("a value");
        }
        return in.word(BARE);
    }

    private String checkEscapes(String text) {
        for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', at + 2)) {
            char c = text.charAt(at + 1);
            boolean hex = c == 'x' || c == 'u';
            if (hex
                    ? !Patterns.HEX_ESCAPE
                            .matcher(text)
                            .region(at + 1, text.length())
                            .lookingAt()
                    : c >= '1' && c <= '9') {
                throw new SyntaxException(
                        in.marked(),
                        "\\" + c + " begins no valid escape; write a byte as \\xHH and a backslash as \\\\");
            }
        }
        return text;
    }
}
