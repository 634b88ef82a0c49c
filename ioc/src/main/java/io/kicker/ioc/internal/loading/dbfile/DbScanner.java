package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes words, quoted strings and symbols from one file, passing over white space and comments. Macros are expanded a
 * line at a time before the line is scanned, so a macro can stand for anything, even the start of a comment.
 */
final class DbScanner {
    static final int END = -1;

    /** The characters of one kind of unquoted word. */
    static final class Alphabet {
        private final boolean[] members = new boolean[256];

        /** Letters, digits, and these. */
        Alphabet(String others) {
            for (char c = 0; c < 128; c++) {
                members[c] = Character.isLetterOrDigit(c) || others.indexOf(c) >= 0;
            }
        }

        boolean has(int c) {
            return c >= 0 && members[c];
        }
    }

    private record Undefined(Location location, String cause) {}

    private final String file;
    private final LineReader lines;
    private final @Nullable Macros macros;
    private final Faults faults;
    private final StringPool pool;
    private final List<Undefined> undefined = new ArrayList<>();
    private final Set<String> reported = new HashSet<>();
    private final ColumnCounter columns = new ColumnCounter();

    // The present line, in UTF-8. A plain one is scanned where the reader holds it, and has no text or expansion.
    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private int at;
    private @Nullable MacroExpansion expansion;

    private int markedLine;
    private int markedOffset;
    private byte @Nullable [] markedBytes;
    private @Nullable MacroExpansion markedExpansion;

    /** @param macros what to expand lines with, or null to leave them as they are */
    DbScanner(String file, LineReader lines, @Nullable Macros macros, Faults faults, StringPool pool) {
        this.file = file;
        this.lines = lines;
        this.macros = macros;
        this.faults = faults;
        this.pool = pool;
    }

    Settings settings() {
        return lines.settings();
    }

    /** The first byte of the next token, or {@link #END}. */
    int peek() {
        do {
            byte[] line = bytes;
            int i = at;
            while (i < end && (line[i] == ' ' || line[i] == '\t')) {
                i++;
            }
            at = i;
            if (i < end && line[i] != '#') {
                return line[i] & 0xFF;
            }
        } while (nextLine());
        return END;
    }

    /** The byte that directly follows the last token, or {@link #END} at the end of the line. */
    int adjacent() {
        return at < end ? bytes[at] & 0xFF : END;
    }

    boolean take(char symbol) {
        boolean found = peek() == symbol;
        at += found ? 1 : 0;
        return found;
    }

    void expect(char symbol) {
        if (!take(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    /** Takes an unquoted word, which is empty if none comes next. */
    String word(Alphabet alphabet) {
        peek();
        byte[] line = bytes;
        boolean[] members = alphabet.members;
        int from = at;
        int i = from;
        int hash = 0;
        while (i < end && members[line[i] & 0xFF]) {
            hash = 31 * hash + line[i++];
        }
        at = i;
        return pool.get(line, from, i, hash);
    }

    /** Takes the string that {@link #peek} has found, and gives what is between its quotes, escapes and all. */
    String quoted() {
        byte[] line = bytes;
        byte quote = line[at];
        int from = at + 1;
        int hash = 0;
        for (int i = from; i < end; i++) {
            byte b = line[i];
            if (b == quote) {
                at = i + 1;
                return pool.get(line, from, i, hash);
            }
            hash = 31 * hash + b;
            i += b == '\\' ? 1 : 0;
        }
        throw new SyntaxException(here(), "the closing quote is missing");
    }

    /** Takes the macro reference that begins at the next byte, without expanding it. */
    String reference() {
        int depth = 0;
        for (int i = at + 1; i < end && (depth > 0 || i == at + 1); i++) {
            depth += bytes[i] == '(' || bytes[i] == '{' ? 1 : bytes[i] == ')' || bytes[i] == '}' ? -1 : 0;
            if (depth == 0 && i > at + 1) {
                String reference = new String(bytes, at, i + 1 - at, StandardCharsets.UTF_8);
                at = i + 1;
                return reference;
            }
        }
        throw new SyntaxException(here(), "a $ outside quotes must begin a whole macro reference");
    }

    void skipLine() {
        at = end;
    }

    /** Skips to the next line that begins with one of the texts, and stays if that is where the scanner stands. */
    void skipToLineStarting(List<String> texts) {
        while (peek() != END) {
            String line = new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
            int offset = at - start;
            if (line.substring(0, offset).isBlank() && texts.stream().anyMatch(text -> line.startsWith(text, offset))) {
                return;
            }
            skipLine();
        }
    }

    /** Remembers where the next token stands, cheaply enough to do for every statement. */
    void mark() {
        peek();
        markedLine = lines.number();
        markedOffset = at - start;
        markedBytes = lines.isPlain() ? null : bytes;
        markedExpansion = expansion;
    }

    Location marked() {
        return locate(markedLine, markedOffset, markedBytes, markedExpansion);
    }

    Location here() {
        return locate(Math.max(lines.number(), 1), at - start, lines.isPlain() ? null : bytes, expansion);
    }

    private Location locate(int line, int offset, byte @Nullable [] encoded, @Nullable MacroExpansion expanded) {
        int column = encoded == null ? offset : columns.before(encoded, offset);
        return new Location(file, line, 1 + (expanded == null ? column : expanded.sourceOffset(column)));
    }

    SyntaxException expected(String what) {
        return new SyntaxException(
                peek() == END ? new Location(file, Math.max(lines.number(), 1), 0) : here(),
                "expected " + what + ", but found " + describeNext());
    }

    private String describeNext() {
        if (peek() == END) {
            return "the end of the file";
        }
        String rest = new String(bytes, at, Math.min(end - at, 24), StandardCharsets.UTF_8);
        int first = rest.codePointAt(0);
        if (first < ' ' || first > '~') {
            return "the character U+%04X (%s)".formatted(first, Character.getName(first));
        }
        return "'" + rest.replaceAll("\\p{Cntrl}", " ").strip() + (end - at > 24 ? "...'" : "'");
    }

    /** Reports an error. If the line has an undefined macro, that is the likely cause, and is reported instead. */
    void error(Location location, String cause) {
        if (undefined.isEmpty()) {
            faults.error(location, cause);
        } else {
            reportUndefined(true);
        }
    }

    private void reportUndefined(boolean asErrors) {
        for (Undefined macro : undefined) {
            boolean isNew = reported.add(macro.cause());
            if (asErrors && (isNew || !faults.carriesOn())) {
                faults.error(macro.location(), macro.cause());
            } else if (isNew) {
                faults.warning(macro.location(), macro.cause());
            }
        }
    }

    private boolean nextLine() {
        if (!undefined.isEmpty()) {
            reportUndefined(faults.carriesOn());
            undefined.clear();
        }
        start = end = at = 0;
        expansion = null;
        try {
            if (!lines.advance()) {
                return false;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (lines.isPlain()) {
            bytes = lines.buffer();
            start = at = lines.start();
            end = lines.end();
        } else {
            bytes = expand(lines.text()).getBytes(StandardCharsets.UTF_8);
            end = bytes.length;
        }
        return true;
    }

    private String expand(String line) {
        if (macros == null) {
            return line;
        }
        MacroExpansion expanded;
        try {
            expanded = new MacroExpansion(line, macros, faults.carriesOn(), settings());
        } catch (IllegalArgumentException e) {
            faults.error(new Location(file, lines.number(), 0), String.valueOf(e.getMessage()));
            return "";
        }
        expansion = expanded;
        String text = expanded.text();
        int comment = expanded.failures().isEmpty() ? 0 : Macros.indexOutsideQuotes(text, '#', 0, text.length());
        for (MacroExpansion.Failure failure : expanded.failures()) {
            if (failure.offset() <= comment) {
                var location = new Location(file, lines.number(), 1 + expanded.sourceOffset(failure.offset()));
                undefined.add(new Undefined(location, failure.cause()));
            }
        }
        return text;
    }
}
