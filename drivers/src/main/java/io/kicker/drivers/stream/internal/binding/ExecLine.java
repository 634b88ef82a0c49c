package io.kicker.drivers.stream.internal.binding;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.message.OutMessage;
import io.kicker.drivers.stream.internal.message.ValueSource;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.List;

/**
 * The string of an {@code exec}, cut into the shell's words. Only the protocol file's own text is read as syntax, so
 * whatever a format prints stays inside one argument.
 */
final class ExecLine {
    private static final String SEPARATORS = " \t\r\n(),";

    private final List<OutMessage> words = new ArrayList<>();
    private final OutMessage whole;

    // While the string is read.
    private final List<Part> word = new ArrayList<>();
    private boolean inWord;
    private boolean escaped;
    private char quote;

    /** @throws LoadException if a value could choose the command, or the text needs more of the shell than its words */
    ExecLine(OutMessage message) {
        whole = message;
        for (Part part : message.parts()) {
            if (part instanceof FixedPart.Literal text) {
                text.bytes().latin1().chars().forEach(c -> add((char) c, text.location()));
            } else if (!(part instanceof Format)) {
                throw new LoadException(part.location(), "exec cannot have a checksum or a substitution");
            } else if (words.isEmpty()) {
                throw new LoadException(part.location(), "a value cannot name the command of exec");
            } else {
                word.add(part);
                inWord = true;
                escaped = false;
            }
        }
        endWord();
    }

    private void add(char c, Location location) {
        if (!escaped && quote == 0 && SEPARATORS.indexOf(c) >= 0) {
            endWord();
            return;
        }
        inWord = true;
        if (escaped) {
            escaped = false;
        } else if (c == '\\' && quote == 0) {
            escaped = true;
            return;
        } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
            quote = quote == 0 ? c : 0;
            return;
        } else if (quote == 0 && (c == '<' || c == '>')) {
            throw new LoadException(location, "exec cannot redirect with " + c);
        }
        word.add(new FixedPart.Literal(new Bytes(String.valueOf(c)), location));
    }

    private void endWord() {
        if (inWord) {
            words.add(new OutMessage(word, whole.separator(), whole.limits()));
        }
        word.clear();
        inWord = false;
    }

    List<String> print(ValueSource source) {
        return words.stream().map(each -> each.print(source).decode()).toList();
    }
}
