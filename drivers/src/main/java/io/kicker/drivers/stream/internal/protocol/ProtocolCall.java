package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Bytes;
import java.util.ArrayList;
import java.util.List;

/** A protocol's name and arguments, as a record's link gives them: {@code move(X, 2)}. */
public record ProtocolCall(String name, List<String> arguments) {
    public ProtocolCall {
        arguments = List.copyOf(arguments);
    }

    /**
     * Takes a call apart. One space at each end of an argument is dropped. Commas within parentheses belong to the
     * argument, as does whatever follows a backslash.
     *
     * @throws IllegalArgumentException if it does not end with its closing parenthesis
     */
    public static ProtocolCall parse(String text) {
        int open = text.indexOf('(');
        if (open < 0) {
            return new ProtocolCall(text.strip(), List.of());
        }
        int close = text.stripTrailing().length() - 1;
        if (text.charAt(close) != ')') {
            throw new IllegalArgumentException("the arguments in " + Bytes.encode(text) + " do not end with ')'");
        }
        var arguments = new ArrayList<String>();
        int start = open + 1;
        for (int i = start, depth = 0; i < close; i++) {
            switch (text.charAt(i)) {
                case '\\' -> i++;
                case '(' -> depth++;
                case ')' -> depth--;
                case ',' -> {
                    if (depth <= 0) {
                        arguments.add(unescape(text.substring(start, i)));
                        start = i + 1;
                    }
                }
                default -> {}
            }
        }
        arguments.add(unescape(text.substring(start, close)));
        return new ProtocolCall(text.substring(0, open).strip(), arguments);
    }

    private static String unescape(String argument) {
        return argument.replaceAll("(?s)\\\\(.)|\\A | \\z", "$1");
    }
}
