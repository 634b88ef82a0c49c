package io.kicker.cli.internal.finder;

import io.kicker.cli.internal.option.Invocation;

/** One line on a terminal, which is wiped at the end. Anywhere else it prints nothing. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 40;

    private final Invocation invocation;
    private String shown = "";

    ProgressBar(Invocation invocation) {
        this.invocation = invocation;
    }

    void show(double done) {
        int filled = (int) (WIDTH * Math.min(1, done));
        draw("[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (int) (100 * Math.min(1, done)) + "%");
    }

    private void draw(String line) {
        if (invocation.terminal() && !line.equals(shown)) {
            invocation.err().append(line).append('\r').flush();
            shown = line;
        }
    }

    @Override
    public void close() {
        draw(" ".repeat(shown.length()));
    }
}
