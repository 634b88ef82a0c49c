package io.kicker.pva.internal.wire;

/** The outcome of a request. */
public record Status(Kind kind, String message) {
    public static final Status OK = new Status(Kind.OK, "");

    /** How well it went, in the protocol's order. */
    public enum Kind {
        OK,
        WARNING,
        ERROR,
        FATAL;

        @SuppressWarnings("EnumOrdinal") // the order is the protocol's
        public int code() {
            return ordinal();
        }
    }

    public static Status error(String message) {
        return new Status(Kind.ERROR, message);
    }

    /** Whether the request was carried out, so that its result follows. */
    public boolean succeeded() {
        return kind == Kind.OK || kind == Kind.WARNING;
    }
}
