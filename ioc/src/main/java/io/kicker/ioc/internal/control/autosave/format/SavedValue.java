package io.kicker.ioc.internal.control.autosave.format;

import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.limit.Settings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * A value in a save file: text, or <code>@array@ { "1" "2" }</code>.
 *
 * @param written the value as the file has it, escapes and all
 */
public record SavedValue(String written) {
    private static final String ARRAY = "@array@";

    /** An array goes on in a new line after so many characters, well before a line is too long to be read. */
    private static final int LINE = 1 << 20;

    /** Base wrote bytes in octal before it took to hexadecimal. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-3][0-7]{2})|.)");

    public static SavedValue ofText(String text) {
        String escaped = escape(text);
        return new SavedValue(escaped.startsWith(ARRAY) ? "\\x40" + escaped.substring(1) : escaped);
    }

    public static SavedValue ofArray(int length, IntFunction<String> element, Settings settings) {
        var written = new StringBuilder(ARRAY).append(" { ");
        int lineStart = 0;
        for (int i = 0; i < length; i++) {
            if (written.length() - lineStart > LINE) {
                SaveFile.requireRoom(settings, written.length(), 1, IllegalArgumentException::new);
                lineStart = written.append('\n').length();
            }
            written.append('"').append(escape(element.apply(i))).append("\" ");
        }
        return new SavedValue(written.append('}').toString());
    }

    public boolean isArray() {
        return written.startsWith(ARRAY);
    }

    /** The text of a value that is no array. */
    public String text() {
        return unescape(written);
    }

    /** The first so many elements. A value that is no array has one. */
    public List<String> elements(int most) {
        if (!isArray()) {
            return List.of(text());
        }
        var elements = new ArrayList<String>();
        for (int at = 0; at < written.length() && written.charAt(at) != '}' && elements.size() < most; at++) {
            if (written.charAt(at) == '"') {
                int end = closingQuote(written, at);
                elements.add(unescape(written.substring(at + 1, end)));
                at = end;
            }
        }
        return elements;
    }

    /** Whether a line of an array has the brace that ends it. */
    static boolean endsArray(String line) {
        for (int at = 0; at < line.length(); at++) {
            if (line.charAt(at) == '"') {
                at = closingQuote(line, at);
            } else if (line.charAt(at) == '}') {
                return true;
            }
        }
        return false;
    }

    private static int closingQuote(String text, int opening) {
        int at = opening + 1;
        while (at < text.length() && text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at, text.length());
    }

    /** Leaves only printable ASCII, since the autosave module drops any other byte of an element. */
    private static String escape(String text) {
        var escaped = new StringBuilder();
        for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
            if (b == '\n') {
                escaped.append("\\n");
            } else if (b < ' ' || b > '~') {
                escaped.append("\\x").append(HexFormat.of().toHexDigits(b));
            } else {
                escaped.append(b == '"' || b == '\\' ? "\\" : "").append((char) b);
            }
        }
        return escaped.toString();
    }

    private static String unescape(String text) {
        if (text.indexOf('\\') < 0) {
            return text;
        }
        return CEscapes.resolve(ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1) == null
                        ? "$0"
                        : "\\\\x" + HexFormat.of().toHexDigits((byte) Integer.parseInt(escape.group(1), 8))));
    }
}
