package io.kicker.ioc.fault;

import java.io.Serializable;

/**
 * A place in a file.
 *
 * @param file the file's name
 * @param line counted from 1; 0 stands for the whole file
 * @param column counted from 1, in characters; 0 stands for the whole line
 */
public record Location(String file, int line, int column) implements Serializable {
    /** A whole file. */
    public static Location of(String file) {
        return new Location(file, 0, 0);
    }

    /** As compilers write it: {@code magnet.db:12:5}. */
    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
