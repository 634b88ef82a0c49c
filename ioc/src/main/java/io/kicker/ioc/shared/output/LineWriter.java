package io.kicker.ioc.shared.output;

import java.io.Writer;
import java.util.function.Consumer;

/** Cuts what is written into lines, without their ends. */
final class LineWriter extends Writer {
    /** Text that never ends its line is passed on in pieces. */
    private static final int LONGEST_UNENDED = 16 << 20;

    private final StringBuilder line = new StringBuilder();
    private final Consumer<String> lines;

    LineWriter(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public synchronized void write(char[] text, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            if (text[i] == '\n') {
                endLine();
            } else {
                line.append(text[i]);
            }
        }
        if (line.length() > LONGEST_UNENDED) {
            endLine();
        }
    }

    private void endLine() {
        int length = line.length();
        String whole = line.substring(0, length > 0 && line.charAt(length - 1) == '\r' ? length - 1 : length);
        line.setLength(0);
        lines.accept(whole);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
