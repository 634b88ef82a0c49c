package io.kicker.ioc.internal.serving.access.acf;

import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.serving.access.acf.Token.Kind;
import io.kicker.limit.Limit;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts a file into tokens, with one to look ahead at. Whatever is wrong is a {@link LoadException}. */
final class Tokens {
    private static final Limit SIZE = Limit.of("EPICS_KICKER_MAX_ACF_CHARACTERS", 4_000_000);

    private static final String MARKS = "(){},";
    private static final String IN_WORDS = "_-+:.[]<>;";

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
        if (!skipBlanks()) {
            return new Token(Kind.END, "", new Location(file, lines.number(), 0));
        }
        var location = new Location(file, lines.number(), at + 1);
        int start = at;
        char first = line.charAt(at++);
        if (MARKS.indexOf(first) >= 0) {
            return new Token(Kind.MARK, String.valueOf(first), location);
        } else if (first == '"') {
            return new Token(Kind.QUOTED, restOfQuoted(location), location);
        } else if (!isInWord(first)) {
            throw new LoadException(location, invalid(first));
        }
        while (at < line.length() && isInWord(line.charAt(at))) {
            at++;
        }
        return new Token(Kind.WORD, line.substring(start, at), location);
    }

    /** As in Base, a backslash protects a quote and stays in the text. */
    private String restOfQuoted(Location location) {
        int start = at;
        while (at < line.length() && line.charAt(at) != '"') {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= line.length()) {
            throw new LoadException(location, "the closing quote is missing");
        }
        return line.substring(start, at++);
    }

    private String invalid(char c) {
        if (c == '$' && macros == null) {
            return "no macros are defined; give them with -m or asSetSubstitutions";
        }
        return (c > ' ' && c <= '~' ? "'" + c + "'" : String.format("U+%04X", (int) c))
                + " can stand only in double quotes";
    }

    private static boolean isInWord(char c) {
        return (c < 128 && Character.isLetterOrDigit(c)) || IN_WORDS.indexOf(c) >= 0;
    }

    /** Says whether a token follows. */
    private boolean skipBlanks() {
        while (true) {
            while (at < line.length() && (line.charAt(at) == ' ' || line.charAt(at) == '\t')) {
                at++;
            }
            if (at < line.length() && line.charAt(at) != '#') {
                return true;
            } else if (!readLine()) {
                return false;
            }
        }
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
