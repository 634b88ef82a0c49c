package io.kicker.drivers.stream.internal.protocol;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a protocol file into tokens, and passes over white space and comments. Its text is {@link Bytes}. */
final class Lexer {
    /** What follows a {@code $}, in a string or outside. An argument has one digit, so {@code $15} is {@code $1} and 5. */
    static final String NAME = "(?:\\{(?<braced>[^\\s{}'\"]++)}|(?<bare>\\d|[^\\s,;={}()$'\"#+*/\\\\-]++))?";

    private static final Pattern TOKEN = Pattern.compile("""
            (?<mark>[{}=;,()]) | (?<quote>['"]) | (?<reference>\\$%s) | [^\\s\\x00,;={}()$'"\\#]++
            """.formatted(NAME.replace("#", "\\#")), Pattern.COMMENTS);

    private static final String UTF_8_MARK = "\u00ef\u00bb\u00bf";
    private static final char DOS_END_OF_FILE = 0x1a;

    private final String file;
    private final String text;
    private final Matcher matcher;
    private int position;
    private int line = 1;
    private int lineStart;

    Lexer(String file, String text) {
        this.file = file;
        this.text = text;
        matcher = TOKEN.matcher(text);
        if (text.startsWith("\u00ff\u00fe") || text.startsWith("\u00fe\u00ff")) {
            throw new LoadException(Location.of(file), "the file is in UTF-16; save it as UTF-8");
        }
        position = text.startsWith(UTF_8_MARK) ? UTF_8_MARK.length() : 0;
        lineStart = position;
    }

    /** The name in a match of {@link #NAME}. */
    static String nameIn(Matcher reference, Location location) {
        String name = reference.group("braced") == null ? reference.group("bare") : reference.group("braced");
        if (name == null) {
            throw new LoadException(location, "a variable is written $name or ${name}; macros are not expanded here");
        }
        return inLowerCase(name);
    }

    /** Other bytes than ASCII have no case, since they may be halves of characters. */
    static String inLowerCase(String word) {
        var lower = new StringBuilder();
        word.chars().forEach(c -> lower.append((char) (c < 0x80 ? Character.toLowerCase(c) : c)));
        return lower.toString();
    }

    Token next() {
        int start = position;
        skipSpace();
        boolean spaced = position > start;
        var location = new Location(file, line, position - lineStart + 1);
        if (position == text.length()) {
            return new Token(Token.Kind.END, "", spaced, location);
        } else if (!matcher.region(position, text.length()).lookingAt()) {
            throw new LoadException(location, "there is a NUL byte; is the file in UTF-16, or no text at all?");
        } else if (matcher.group("quote") != null) {
            return new Token(Token.Kind.STRING, string(location), spaced, location);
        }
        position = matcher.end();
        if (matcher.group("reference") != null) {
            return new Token(Token.Kind.REFERENCE, nameIn(matcher, location), spaced, location);
        }
        Token.Kind kind = matcher.group("mark") == null ? Token.Kind.WORD : Token.Kind.MARK;
        return new Token(kind, inLowerCase(matcher.group()), spaced, location);
    }

    private String string(Location location) {
        int start = position++;
        for (boolean escaped = false; position < text.length() && !isLineEnd(text.charAt(position)); ) {
            char c = text.charAt(position++);
            if (c == text.charAt(start) && !escaped) {
                return text.substring(start, position);
            }
            escaped = c == '\\' && !escaped;
        }
        throw new LoadException(location, "the string is not closed on its line");
    }

    private void skipSpace() {
        for (boolean inComment = false; position < text.length(); position++) {
            char c = text.charAt(position);
            if (isLineEnd(c)) {
                line += text.startsWith("\r\n", position) ? 0 : 1;
                lineStart = position + 1;
                inComment = false;
            } else if (c == '#') {
                inComment = true;
            } else if (!inComment && " \t\f\u000b".indexOf(c) < 0 && c != DOS_END_OF_FILE) {
                return;
            }
        }
    }

    private static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }
}
