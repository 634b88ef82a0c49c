package io.kicker.ioc.internal.control.shell;

import java.io.PrintWriter;
import java.util.Collection;

/** Prints short items side by side, as iocsh's reports do. */
final class ShellTable {
    private static final int WIDTH = 80;
    private static final int COLUMN = 20;

    private ShellTable() {}

    static void print(Collection<String> items, PrintWriter out) {
        var line = new StringBuilder();
        for (String item : items) {
            if (!line.isEmpty() && line.length() + item.length() > WIDTH) {
                out.println(line.toString().stripTrailing());
                line.setLength(0);
            }
            line.append(item).append(" ".repeat(COLUMN - item.length() % COLUMN));
        }
        if (!line.isEmpty()) {
            out.println(line.toString().stripTrailing());
        }
    }
}
