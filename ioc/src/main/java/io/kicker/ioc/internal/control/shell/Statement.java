package io.kicker.ioc.internal.control.shell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of the shell, taken apart. Blanks, commas and parentheses all separate words, so {@code dbpf("a", 1)} and
 * {@code dbpf a 1} are the same. Quotes of either kind keep all that they hold, backslashes too. Only
 * if that leaves a quote open, so that softIoc would refuse the line, does a backslash protect a quote inside quotes.
 *
 * @param input the file after {@code <}
 * @param output the file after {@code >} or {@code >>}
 */
record Statement(
        List<String> words,
        @Nullable String input,
        @Nullable String output,
        boolean appends) {
    private static final String SEPARATORS = " \t(),";

    /** Throws {@link IllegalArgumentException} for a line that cannot be taken apart. */
    static Statement parse(String line) {
        try {
            return parse(new Cursor(line, false));
        } catch (IllegalArgumentException refused) {
            return parse(new Cursor(line, true));
        }
    }

    /** The first word as it is written, for a line whose macros are not yet expanded. */
    static String firstWord(String line) {
        String text = line.strip();
        int end = 0;
        while (end < text.length() && SEPARATORS.indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return text.substring(0, end);
    }

    private static Statement parse(Cursor cursor) {
        var words = new ArrayList<String>();
        String input = null;
        String output = null;
        boolean appends = false;
        while (cursor.hasMore()) {
            if (cursor.take("<")) {
                input = cursor.file();
            } else if (cursor.take("2>>") || cursor.take("2>")) {
                // Errors always reach the operator.
                cursor.file();
            } else if (cursor.take(">") || cursor.take("1>")) {
                appends = cursor.take(">");
                output = cursor.file();
            } else {
                words.add(cursor.word());
            }
        }
        return new Statement(words, input, output, appends);
    }

    private static final class Cursor {
        private final String line;
        private final boolean escapesQuotes;
        private int at;

        Cursor(String line, boolean escapesQuotes) {
            this.escapesQuotes = escapesQuotes;
            this.line = line;
        }

        /** iocsh takes a remark after a command as extra arguments. Here it ends the line, whatever it holds. */
        boolean hasMore() {
            boolean closed = false;
            while (at < line.length() && SEPARATORS.indexOf(line.charAt(at)) >= 0) {
                closed |= line.charAt(at++) == ')';
            }
            return at < line.length() && !(line.startsWith("# ", at) || (closed && "#;".indexOf(line.charAt(at)) >= 0));
        }

        boolean take(String symbol) {
            boolean found = line.startsWith(symbol, at);
            at += found ? symbol.length() : 0;
            return found;
        }

        String file() {
            String name = hasMore() ? word() : "";
            if (name.isEmpty()) {
                throw new IllegalArgumentException("a file's name must follow < or >");
            }
            return name;
        }

        private void readQuoted(String quote, StringBuilder word) {
            while (!take(quote)) {
                if (at == line.length()) {
                    throw new IllegalArgumentException("the closing " + quote + " is missing");
                } else if (escapesQuotes && take("\\" + quote)) {
                    word.append(quote);
                } else if (take("\\\\")) {
                    word.append("\\\\");
                } else {
                    word.append(line.charAt(at++));
                }
            }
        }

        String word() {
            var word = new StringBuilder();
            while (at < line.length() && (SEPARATORS + "<>").indexOf(line.charAt(at)) < 0) {
                char c = line.charAt(at++);
                if (c == '"' || c == '\'') {
                    readQuoted(String.valueOf(c), word);
                } else if (c == '\u201C' || c == '\u201D' || c == '\u00A0') {
                    throw new IllegalArgumentException("a typographic quote or a no-break space stands outside quotes");
                } else if (c != '\\') {
                    word.append(c);
                } else if (at < line.length()) {
                    word.append(line.charAt(at++));
                } else {
                    throw new IllegalArgumentException("the line ends in a backslash");
                }
            }
            return word.toString();
        }
    }
}
