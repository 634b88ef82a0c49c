package io.kicker.cli.internal.ioc;

import io.kicker.ioc.IocShell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Size;
import org.jline.terminal.Sized;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The shell on a terminal, with editing, history and completion. Only this class loads JLine. */
final class TerminalConsole {
    private static final int USUAL_COLUMNS = 80;
    private static final int USUAL_ROWS = 24;

    private TerminalConsole() {}

    /** Returns after {@code exit} or Ctrl-D. Ctrl-C drops the line, so that a slip does not stop the IOC. */
    static void run(IocShell shell, Map<String, String> environment) throws IOException {
        // To learn of graphemes, JLine would send queries that end up in the logs of procServ.
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .graphemeCluster(false)
                .build()) {
            // procServ's terminal has no size, and JLine would show none of a line. It also logs all that it is sent.
            boolean sized = terminal.getColumns() > 0;
            if (!sized) {
                terminal.setSize((Sized) Size.of(USUAL_COLUMNS, USUAL_ROWS));
            }
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new Words())
                    .completer((ignored, line, candidates) -> complete(shell, line, candidates))
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, false)
                    .option(LineReader.Option.BRACKETED_PASTE, sized)
                    // The file may be shared with softIoc, whose plain lines JLine would otherwise discard.
                    .option(LineReader.Option.HISTORY_TIMESTAMPED, false)
                    .build();
            String history = environment.getOrDefault(
                    "EPICS_IOCSH_HISTFILE",
                    Path.of(System.getProperty("user.home"), ".kicker_history").toString());
            if (!history.isEmpty()) {
                reader.setVariable(LineReader.HISTORY_FILE, Path.of(history));
            }
            boolean goesOn = true;
            while (goesOn) {
                try {
                    goesOn = shell.execute(reader.readLine(shell.prompt()));
                } catch (UserInterruptException dropped) {
                    terminal.flush();
                } catch (EndOfFileException end) {
                    goesOn = false;
                }
            }
        }
    }

    private static void complete(IocShell shell, ParsedLine line, List<Candidate> candidates) {
        for (String word : shell.completions(line.words().subList(0, line.wordIndex() + 1))) {
            // A record's name may go on with a field, and a directory's with a file.
            candidates.add(new Candidate(word, word, null, null, null, null, line.wordIndex() == 0));
        }
    }

    /** Splits a line where the shell does. */
    private static final class Words extends DefaultParser {
        @Override
        public boolean isDelimiterChar(CharSequence buffer, int position) {
            return " \t(),".indexOf(buffer.charAt(position)) >= 0;
        }
    }
}
