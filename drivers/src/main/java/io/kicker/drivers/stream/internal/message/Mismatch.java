package io.kicker.drivers.stream.internal.message;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.ioc.fault.Location;

/**
 * Where a reply differs from what an {@code in} command expects.
 *
 * @param reply without its terminator, and as substitutions have left it
 * @param offset the first byte that differs, counted from 0
 * @param expected what would have matched there
 * @param location where the protocol file expects it
 */
public record Mismatch(Bytes reply, int offset, String expected, Location location) {
    private static final int SHOWN_BEFORE = 40;

    /** As {@code expected a number ("%f") at byte 2, after "T=", but found "OVER"}. */
    @Override
    public String toString() {
        int from = Math.max(0, offset - SHOWN_BEFORE);
        var before = new Bytes(reply.latin1().substring(from, offset));
        var rest = new Bytes(reply.latin1().substring(offset));
        return "expected " + expected + " at byte " + offset
                + (offset == 0 ? "" : ", after " + (from > 0 ? "..." : "") + before)
                + ", but found " + (rest.length() == 0 ? "the end" : rest);
    }
}
