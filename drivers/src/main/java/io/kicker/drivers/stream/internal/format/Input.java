package io.kicker.drivers.stream.internal.format;

import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A message that is being matched, and the position in it. Its characters are {@link Bytes}. */
public final class Input {
    static final int END = -1;

    private final String received;
    private String text;
    private int position;

    public Input(String received) {
        this.received = received;
        text = received;
    }

    /** The whole message, as substitutions have left it. */
    public String text() {
        return text;
    }

    public int position() {
        return position;
    }

    public void moveTo(int index) {
        position = index;
    }

    public int remaining() {
        return text.length() - position;
    }

    /** The message up to the position, as it was received. Substitutions shift positions, so this counts from the end. */
    String receivedSoFar() {
        return received.substring(0, Math.max(0, received.length() - remaining()));
    }

    void replaceRest(String rest) {
        text = text.substring(0, position) + rest;
    }

    /** Where a field that starts here ends at the latest. A width of 0 is no limit. */
    int endOf(int width) {
        return width == 0 || width > remaining() ? text.length() : position + width;
    }

    int peek() {
        return remaining() > 0 ? text.charAt(position) : END;
    }

    /** Passes over the next byte, if it is that one and lies before the end. */
    boolean skip(char wanted, int end) {
        boolean found = position < end && peek() == wanted;
        position += found ? 1 : 0;
        return found;
    }

    void skipWhile(IntPredicate wanted, int end) {
        while (position < end && wanted.test(text.charAt(position))) {
            position++;
        }
    }

    void skipSpace() {
        skipWhile(Input::isSpace, text.length());
    }

    String takeWhile(IntPredicate wanted, int end) {
        int start = position;
        skipWhile(wanted, end);
        return text.substring(start, position);
    }

    /** The next bytes, or null if there are fewer. */
    @Nullable
    String take(int count) {
        return count > remaining() ? null : takeWhile(any -> true, position + count);
    }

    /** Passes over what the pattern matches here, and gives the match. */
    @Nullable
    MatchResult take(Pattern pattern, int end) {
        Matcher matcher = pattern.matcher(text).region(position, end);
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }
}
