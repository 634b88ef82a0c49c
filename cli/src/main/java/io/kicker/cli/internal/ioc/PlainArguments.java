package io.kicker.cli.internal.ioc;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Reads the arguments with which most IOCs start: a script, {@code -S}, {@code -m} and {@code -d}. picocli would take a
 * quarter of a small IOC's start over them. Anything else, and every mistake, is left to it.
 */
final class PlainArguments {
    private PlainArguments() {}

    /** Gives the flags in their order, if all the words are plain. If not, the options are to be thrown away. */
    static Optional<List<String>> read(List<String> arguments, SoftIocOptions into) {
        var flags = new ArrayList<String>();
        try {
            for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
                String word = words.next();
                if (isValue(word) && into.script == null) {
                    into.script = Path.of(word);
                } else if (readFlag(word, words, into)) {
                    flags.add(word);
                } else {
                    return Optional.empty();
                }
            }
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
        return Optional.of(flags);
    }

    private static boolean readFlag(String flag, Iterator<String> rest, SoftIocOptions into) {
        if (flag.equals("-S") && !into.headless) {
            into.headless = true;
            return true;
        }
        String value = rest.hasNext() ? rest.next() : "";
        return isValue(value)
                && switch (flag) {
                    case "-m" -> into.macros.add(value);
                    case "-d" -> into.databases.add(Path.of(value));
                    default -> false;
                };
    }

    private static boolean isValue(String word) {
        return !word.isEmpty() && !word.startsWith("-");
    }
}
