package io.kicker.ioc.internal.serving.access.acf;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.serving.access.acf.Token.Kind;
import io.kicker.limit.Limit;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a file into tokens, with one to look ahead at. Whatever is wrong is a {@link LoadException}. */
final class Tokens {
    private static final Limit SIZE = Limit.of("EPICS_KICKER_MAX_ACF_CHARACTERS", 4_000_000);

    private static final Pattern WORD = Pattern.compile("[-\\w+:.\\[\\]<>;]++");

    /** As in Base, a backslash protects a quote and stays in the text. */
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"", Pattern.DOTALL);

    private static final Pattern BLANKS_AND_COMMENT = Pattern.compile("[ \t]*+(?:#.*)?", Pattern.DOTALL);

    private final String file;
    private final LineReader lines;
    private final @Nullable Macros macros;
    private String line = "";
    private int at;
    private long characters;
    private @Nullable Token ahead;

    Tokens(String file, LineReader lines, @Nullable Macros macros) {
        this.file = file;
        this.lines = lines;
        this.macros = macros;
    }

    Token peek() {
        if (ahead == null) {
            ahead = scan();
        }
        return ahead;
    }

    Token next() {
        Token token = peek();
        ahead = null;
        return token;
    }

    /** Takes a mark if it is next, and says whether it was. */
    boolean accept(char mark) {
        boolean found = peek().is(mark);
        if (found) {
            next();
        }
        return found;
    }

    void expect(char mark) {
        if (!accept(mark)) {
            throw unexpected("\"" + mark + '"');
        }
    }

    Token name(String what) {
        if (!peek().isName()) {
            throw unexpected(what);
        }
        return next();
    }

    LoadException unexpected(String wanted) {
        return new LoadException(peek().location(), "expected " + wanted + ", but found " + peek());
    }

    private Token scan() {
        for (take(BLANKS_AND_COMMENT); at == line.length(); take(BLANKS_AND_COMMENT)) {
            if (!readLine()) {
                return new Token(Kind.END, "", new Location(file, lines.number(), 0));
            }
        }
        var location = new Location(file, lines.number(), at + 1);
        char first = line.charAt(at);
        if ("(){},".indexOf(first) >= 0) {
            return new Token(Kind.MARK, line.substring(at, ++at), location);
        }
        String text = take(first == '"' ? QUOTED : WORD);
        if (text.isEmpty()) {
            throw new LoadException(location, invalid(first));
        }
        return first == '"'
                ? new Token(Kind.QUOTED, text.substring(1, text.length() - 1), location)
                : new Token(Kind.WORD, text, location);
    }

    /** Takes what matches here, which may be nothing. */
    private String take(Pattern pattern) {
        Matcher match = pattern.matcher(line).region(at, line.length());
        String text = match.lookingAt() ? match.group() : "";
        at += text.length();
        return text;
    }

    private String invalid(char c) {
        if (c == '"') {
            return "the closing quote is missing";
        } else if (c == '$' && macros == null) {
            return "no macros are defined; give them with -m or asSetSubstitutions";
        }
        return (c > ' ' && c <= '~' ? "'" + c + "'" : String.format("U+%04X", (int) c))
                + " can stand only in double quotes";
    }

    private boolean readLine() {
        String written;
        at = 0;
        line = "";
        try {
            written = lines.readLine();
            if (written != null) {
                line = macros == null || written.stripLeading().startsWith("#")
                        ? written
                        : macros.expand(written, lines.settings());
                characters += Math.max(line.length(), written.length()) + 1;
            }
        } catch (IOException e) {
            throw onThisLine("cannot be read: " + LineReader.reason(e));
        } catch (IllegalArgumentException e) {
            throw onThisLine(String.valueOf(e.getMessage()));
        }
        if (characters > lines.settings().get(SIZE)) {
            throw onThisLine("the file has more than " + lines.settings().describe(SIZE, "characters"));
        }
        return written != null;
    }

    private LoadException onThisLine(String cause) {
        return new LoadException(new Location(file, lines.number(), 0), cause);
    }
}
