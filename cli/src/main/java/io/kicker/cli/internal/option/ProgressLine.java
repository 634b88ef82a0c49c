package io.kicker.cli.internal.option;

/** One line on a terminal, which is wiped at the end. Anywhere else it prints nothing. */
public final class ProgressLine implements AutoCloseable {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int WIDTH = 79;
    private static final int BAR_WIDTH = 40;

    private final Invocation invocation;
    private String shown = "";

    public ProgressLine(Invocation invocation) {
        this.invocation = invocation;
    }

    /** Shows a share, from 0 to 1, as a bar. */
    public void showBar(double done) {
        int filled = (int) (BAR_WIDTH * Math.min(1, done));
        show("[" + "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + (int) (100 * Math.min(1, done)) + "%");
    }

    public synchronized void show(String line) {
        if (invocation.terminal() && !line.equals(shown)) {
            invocation
                    .err()
                    .append(CLEAR_LINE)
                    .append(line, 0, Math.min(line.length(), WIDTH))
                    .flush();
            shown = line;
        }
    }

    @Override
    public void close() {
        show("");
    }
}
