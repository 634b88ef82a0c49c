package io.kicker.drivers.stream.internal.device;

import io.kicker.drivers.stream.internal.protocol.ProtocolCall;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What INP or OUT says: {@code file protocol(arguments) port address}. A port has one instrument, so the address is ignored. */
record StreamLink(String file, ProtocolCall call, String port) {
    private static final Pattern START = Pattern.compile("\\s*+(\\S++)\\s++([^\\s(]++)(\\s*+\\()?");

    static StreamLink parse(String text) throws IOException {
        Matcher start = START.matcher(text);
        if (start.lookingAt()) {
            int end = start.group(3) == null ? start.end() : endOfArguments(text, start.end());
            String port = text.substring(end).strip().split("\\s", 2)[0];
            if (!port.isEmpty()) {
                return new StreamLink(start.group(1), ProtocolCall.parse(text.substring(start.start(2), end)), port);
            }
        }
        throw new IOException("the link is not \"@FILE PROTOCOL[(ARGUMENTS)] PORT\"");
    }

    /** They end at the first white space that follows their closing parenthesis. */
    private static int endOfArguments(String text, int from) {
        int depth = 1;
        int at = from;
        for (; at < text.length() && (depth > 0 || !Character.isWhitespace(text.charAt(at))); at++) {
            switch (text.charAt(at)) {
                case '\\' -> at++;
                case '(' -> depth++;
                case ')' -> depth--;
                default -> {}
            }
        }
        return Math.min(at, text.length());
    }
}
